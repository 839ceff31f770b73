"""Time the default classifier beside ONNX Runtime on the float model, in one run.

Usage: statements.py SLANTSCOPE STATEMENTS_DIR [THREADS]

Needs the packages of training/statements/requirements.txt. Fine-tuning does not change a model's
speed, so the peer runs the pretrained weights. Slantscope's time is that of the whole command; the
peer's leaves out starting and loading. Each figure is the best of five alternating turns.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import onnxruntime
import torch
from onnxruntime.transformers.optimizer import optimize_model
from transformers import AutoModel, AutoTokenizer

PEERS = {
    "the same model": "intfloat/e5-small-v2",
    "a model half as deep": "sentence-transformers/all-MiniLM-L6-v2",
}
INPUTS = ["input_ids", "attention_mask"]
STATEMENTS = 400
BATCH = 16


class Pooled(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, name: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(name, attn_implementation="eager")

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states: torch.Tensor = self.encoder(ids, attention_mask=mask).last_hidden_state
        return (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def peer(name: str, threads: int, folder: Path) -> Callable[[list[str]], None]:
    """ONNX Runtime with its fusions for BERT, on batches of like length."""
    path = str(folder / "float.onnx")
    tokenizer = AutoTokenizer.from_pretrained(name)
    sample = tokenizer(["a few words", "one"], padding=True, return_tensors="pt")
    torch.onnx.export(
        Pooled(name).eval(),
        tuple(sample[key] for key in INPUTS),
        path,
        input_names=INPUTS,
        dynamic_axes={key: {0: "batch", 1: "tokens"} for key in INPUTS},
        dynamo=False,
    )
    optimize_model(path, "bert", num_heads=12, hidden_size=384).save_model_to_file(path)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(path, options)

    def run(texts: list[str]) -> None:
        tokens = sorted(tokenizer(texts)["input_ids"], key=len)
        for start in range(0, len(tokens), BATCH):
            batch = tokenizer.pad({"input_ids": tokens[start : start + BATCH]}, return_tensors="np")
            session.run(None, {key: batch[key] for key in INPUTS})

    return run


def ours(program: str, threads: int, folder: Path, texts: list[str]) -> None:
    path = folder / "statements.txt"
    path.write_text("\n".join(texts), "utf-8")
    settings = os.environ | {"RAYON_NUM_THREADS": str(threads)}
    command = [program, "classify", str(path), "--json"]
    output = subprocess.run(command, env=settings, check=True, capture_output=True).stdout
    assert len(json.loads(output)["statements"]) == len(texts)


def seconds(work: Callable[[], None]) -> tuple[float, float]:
    """By the clock, and in processor time, which other work on the machine disturbs less."""
    start, used = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - start, sum(os.times()[:4]) - used


def main(program: str, data: str, threads: str = "1") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        runners: dict[str, Callable[[list[str]], None]] = {
            "Slantscope": partial(ours, program, int(threads), Path(scratch))
        }
        for title, name in PEERS.items():
            runners[f"ONNX Runtime, {title}"] = peer(name, int(threads), Path(scratch))
        print("| Statements | Engine | A second | A processor second | Slantscope's lead |")
        print("|---|---|---|---|---|")
        for name in ("workplace", "edos"):
            with Path(data, f"{name}.csv").open(encoding="utf-8", newline="") as file:
                texts = [" ".join(row["text"].split()) for row in csv.DictReader(file)]
            texts = texts[:: len(texts) // STATEMENTS][:STATEMENTS]
            turns = [[seconds(partial(run, texts)) for run in runners.values()] for _ in range(5)]
            best = torch.tensor(turns).amin(0).tolist()
            for title, (clock, used) in zip(runners, best, strict=True):
                rates = f"{len(texts) / clock:.0f} | {len(texts) / used:.0f}"
                lead = f"{clock / best[0][0]:.2f}x, {used / best[0][1]:.2f}x"
                print(f"| {name} | {title} | {rates} | {lead} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
