"""The encoder with its heads, and batches for it."""

import random
from collections.abc import Sequence
from pathlib import Path

import lexicon
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

BASE = "intfloat/e5-small-v2"
WINDOW = 82
WIDTH = 384
# Fine-tuning narrows the last layer to its own task. Lower ones keep the topic and the wording.
TAPS = (2, 7, 12)
WORKPLACE, ONLINE, KIND = 0, 1, slice(2, 6)


class Network(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(BASE)
        self.encoder = AutoModel.from_pretrained(
            BASE, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        # Fine-tuning uses the first heads. The second are filled in by finish.py, and shipped.
        self.heads = nn.Linear(WIDTH, KIND.stop)
        self.tapped_heads = nn.Linear(len(TAPS) * WIDTH, KIND.stop).requires_grad_(False)
        nn.init.zeros_(self.tapped_heads.weight)
        self.lexicon: dict[int, float] = {}

    @staticmethod
    def load(path: Path) -> "Network":
        network = Network()
        state = torch.load(path)
        network.lexicon = state.pop("lexicon", {})
        network.load_state_dict(network.state_dict() | state)
        network.eval()
        return network

    def tokens(self, texts: Sequence[str], limit: int = WINDOW) -> list[list[int]]:
        ids: list[list[int]] = self.tokenizer(list(texts), truncation=True, max_length=limit)[
            "input_ids"
        ]
        return ids

    def pooled(self, ids: Tensor) -> Tensor:
        """The mean states of the tapped layers, end to end."""
        mask = ids != 0
        states = self.encoder(ids, attention_mask=mask, output_hidden_states=True).hidden_states
        return torch.cat([mean(states[tap], mask) for tap in TAPS], 1)

    def forward(self, ids: Tensor) -> Tensor:
        logits: Tensor = self.heads(self.pooled(ids)[:, -WIDTH:])
        return logits

    def embed(self, texts: Sequence[str]) -> Tensor:
        self.eval()
        tokens = self.tokens(texts)
        result = torch.empty(len(texts), len(TAPS) * WIDTH)
        with torch.no_grad():
            for batch in batches(tokens, 32):
                result[batch] = self.pooled(padded([tokens[i] for i in batch]))
        return result

    def lexical_logits(self, texts: Sequence[str]) -> list[float]:
        return [lexicon.logit(self.lexicon, ids) for ids in self.tokens(texts)]

    def logits(self, texts: Sequence[str]) -> Tensor:
        """Of the finished network."""
        logits: Tensor = self.tapped_heads(self.embed(texts))
        logits[:, ONLINE] += torch.tensor(self.lexical_logits(texts))
        return logits


def mean(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def padded(tokens: Sequence[list[int]]) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(ids) for ids in tokens], batch_first=True)


def batches(
    tokens: Sequence[list[int]], size: int, shuffle: random.Random | None = None
) -> list[list[int]]:
    """Statements of like length go together, so that little is spent on padding."""
    order = list(range(len(tokens)))
    if shuffle:
        shuffle.shuffle(order)
    order.sort(key=lambda i: len(tokens[i]))
    result = [order[start : start + size] for start in range(0, len(order), size)]
    if shuffle:
        shuffle.shuffle(result)
    return result
