"""Round the finished network to bytes and write the file that src/statements/encoder reads.

Usage: export.py STATEMENTS_DIR WORK_DIR ASSET
"""

import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import corpus
import numpy as np
import torch
from network import WINDOW, Network, padded
from torch import Tensor, nn

SIGNATURE = b"Slantscope statements 1"
LINE = 64
COLUMNS = DEPTH = 16


def same_sign_sums(weights: Tensor) -> Tensor:
    """Each row's largest sum of weights of one sign that share 16 bits in product.rs."""
    groups = weights.reshape(len(weights), -1, 4, 2, 2)
    sums = [(sign * groups).clamp(min=0).sum((2, 4)).amax((1, 2)) for sign in (1, -1)]
    return torch.maximum(*sums)


def rounded(weights: Tensor, inputs: Tensor) -> Tensor:
    """Rounds column by column, and lets later columns make up for the error (GPTQ)."""
    moments = (inputs.T @ inputs).double()
    moments += 0.02 * moments.diag().mean() * torch.eye(len(moments))
    spread = torch.linalg.cholesky(torch.linalg.inv(moments), upper=True).float()
    columns = weights.T.clone()
    for i, column in enumerate(columns):
        error = (column - column.round()) / spread[i, i]
        column.round_()
        columns[i + 1 :].addr_(spread[i, i + 1 :], error, alpha=-1)
    return columns.T


def linear(parts: list[nn.Linear], inputs: Tensor) -> Iterator[Tensor]:
    weights = torch.cat([part.weight for part in parts])
    # Moves half of the spread among the inputs into the weights (SmoothQuant).
    sizes = (inputs.abs().amax(0).clamp(min=0.05) / weights.abs().amax(0)).sqrt()
    weights, inputs = weights * sizes, inputs / sizes
    scales = torch.maximum(same_sign_sums(weights), weights.abs().amax(1)) / 125
    whole = rounded(weights / scales[:, None], inputs)
    while (over := (same_sign_sums(whole) > 128) | (whole.amax(1) > 127)).any():
        scales[over] *= 1.02
        whole[over] = rounded(weights[over] / scales[over, None], inputs)
    yield 1 / sizes
    yield whole.reshape(-1, COLUMNS, whole.shape[1] // 4, 4).transpose(1, 2).to(torch.int8)
    yield scales
    yield whole.sum(1) * scales
    yield torch.cat([part.bias for part in parts])


def typical_inputs(network: Network, texts: list[str]) -> dict[nn.Module, Tensor]:
    seen: dict[nn.Module, list[Tensor]] = {}

    def record(module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen.setdefault(module, []).append(inputs[0][0])

    dense = [module for module in network.encoder.modules() if isinstance(module, nn.Linear)]
    hooks = [module.register_forward_pre_hook(record) for module in dense]
    for ids in network.tokens(texts):
        network(padded([ids]))
    for hook in hooks:
        hook.remove()
    return {module: torch.cat(inputs) for module, inputs in seen.items()}


def arrays(network: Network, texts: list[str]) -> Iterator[Tensor]:
    embeddings = network.encoder.embeddings
    pieces = embeddings.word_embeddings.weight
    scales = pieces.abs().amax(1) / 127
    yield (pieces / scales[:, None]).round().to(torch.int8)
    yield scales
    yield (
        embeddings.position_embeddings.weight[:WINDOW] + embeddings.token_type_embeddings.weight[0]
    )
    yield from embeddings.LayerNorm.parameters()
    inputs = typical_inputs(network, texts)
    for layer in network.encoder.encoder.layer:
        own, merge = layer.attention.self, layer.attention.output
        yield from linear([own.query, own.key, own.value], inputs[own.query])
        yield from linear([merge.dense], inputs[merge.dense])
        yield from merge.LayerNorm.parameters()
        yield from linear([layer.intermediate.dense], inputs[layer.intermediate.dense])
        yield from linear([layer.output.dense], inputs[layer.output.dense])
        yield from layer.output.LayerNorm.parameters()
    yield from network.tapped_heads.parameters()
    features = network.embed(texts)
    yield features.mean(0)
    yield 1 / features.std(0)


def framed(content: bytes) -> bytes:
    return (
        struct.pack("<I", len(content)).ljust(LINE, b"\0") + content + bytes(-len(content) % LINE)
    )


def main(data: Path, work: Path, asset: Path) -> None:
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    network = Network.load(work / "final.pt")
    samples = corpus.edos(data, "train")[:100] + corpus.workplace(data)[::8]
    ids: dict[str, Any] = network.tokenizer.get_vocab()
    trained_on = json.loads((work / "trained-on.json").read_text())
    contents = [
        SIGNATURE,
        "\n".join(sorted(ids, key=ids.__getitem__)).encode(),
        *(array.detach().numpy().tobytes() for array in arrays(network, [e.text for e in samples])),
        np.array(sorted(network.lexicon), dtype="<u4").tobytes(),
        np.array([weight for _, weight in sorted(network.lexicon.items())], dtype="<f4").tobytes(),
        np.array(trained_on, dtype="<u8").tobytes(),
    ]
    asset.write_bytes(b"".join(map(framed, contents)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
