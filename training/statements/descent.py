"""Gradient descent on the network, shared by the stages of fine-tuning."""

import random
import time
from collections.abc import Callable, Sequence

import torch
from corpus import Example
from network import KIND, ONLINE, WORKPLACE, Network, batches, padded
from torch import Tensor
from torch.nn import functional

BATCH = 16
LONGEST = 72
LAYER_DECAY = 0.9


def loss(logits: Tensor, examples: Sequence[Example]) -> Tensor:
    labels = torch.tensor(
        [[-1.0 if x is None else float(x) for x in (e.workplace, e.online)] for e in examples]
    )
    binary = functional.binary_cross_entropy_with_logits(
        logits[:, [WORKPLACE, ONLINE]], labels.clamp(0.01, 0.99), reduction="none"
    )
    # Labels made for forums are only a rough guide to the workplace.
    trust = [[0.3 if e.source in ("edos", "guest") else 1.0, 1.0] for e in examples]
    weights = (labels >= 0) * torch.tensor(trust)
    kinds = torch.tensor([-100 if e.kind is None else e.kind for e in examples])
    kind = functional.cross_entropy(logits[:, KIND], kinds, reduction="sum")
    return ((binary * weights).sum() + 0.4 * kind) / len(examples)


class Descent:
    """AdamW, slower in the lower layers. The embeddings and the lowest layers stay as they are."""

    def __init__(self, network: Network, frozen: int, seed: int) -> None:
        torch.manual_seed(seed)
        self.network, self.random = network, random.Random(seed)
        layers = network.encoder.encoder.layer
        network.encoder.requires_grad_(False)
        groups = [{"params": list(network.heads.parameters()), "share": 5.0}]
        for depth, layer in enumerate(reversed(layers[frozen:])):
            layer.requires_grad_(True)
            groups.append({"params": list(layer.parameters()), "share": LAYER_DECAY**depth})
        self.optimizer = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)

    def epoch(
        self, examples: Sequence[Example], rate: Callable[[float], float]
    ) -> dict[str, float]:
        """`rate` follows the share of the epoch done. Returns each text's online score."""
        self.network.train()
        tokens = self.network.tokens([e.text for e in examples], LONGEST)
        plan = batches(tokens, BATCH, self.random)
        scores, recent, start = {}, [], time.monotonic()
        for step, batch in enumerate(plan, 1):
            for group in self.optimizer.param_groups:
                group["lr"] = group["share"] * rate(step / len(plan))
            chosen = [examples[i] for i in batch]
            logits = self.network(padded([tokens[i] for i in batch]))
            error = loss(logits, chosen)
            torch.autograd.backward(error)
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
            self.optimizer.step()
            self.optimizer.zero_grad()
            online = logits[:, ONLINE].sigmoid().tolist()
            scores.update({e.text: score for e, score in zip(chosen, online, strict=True)})
            recent.append(error.item())
            if step % 50 == 0:
                seconds = time.monotonic() - start
                print(f"{step}/{len(plan)}: {sum(recent) / 50:.3f}, {seconds:.0f} s", flush=True)
                recent.clear()
        return scores
