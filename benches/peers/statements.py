"""The default classifier beside ONNX Runtime on float models, on one thread each.

Fine-tuning does not change a model's speed, so the peer runs the pretrained weights. Slantscope's
time is that of the whole command; the peer's leaves out starting and loading.
"""

import csv
import os
import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import onnxruntime
import torch
from onnxruntime.transformers.optimizer import optimize_model
from timing import Bench, beside, in_turns_ms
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


def peer(name: str, folder: Path) -> Callable[[list[str]], None]:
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
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)

    def run(texts: list[str]) -> None:
        tokens = sorted(tokenizer(texts)["input_ids"], key=len)
        for start in range(0, len(tokens), BATCH):
            batch = tokenizer.pad({"input_ids": tokens[start : start + BATCH]}, return_tensors="np")
            session.run(None, {key: batch[key] for key in INPUTS})

    return run


def rows(bench: Bench) -> Iterator[list[str]]:
    os.environ["RAYON_NUM_THREADS"] = "1"
    peers = [peer(name, bench.scratch) for name in PEERS.values()]
    for name, title in (("workplace", "workplace statements"), ("edos", "posts of EDOS")):
        with (bench.data / f"statements/{name}.csv").open(encoding="utf-8", newline="") as file:
            texts = [" ".join(row["text"].split()) for row in csv.DictReader(file)]
        texts = random.sample(texts, STATEMENTS)
        classify = partial(bench.run, "classify", bench.write("statements.txt", "\n".join(texts)))
        ours, *times = in_turns_ms(classify, *(partial(run, texts) for run in peers), turns=3)
        works = [f"`classify`, {STATEMENTS} {title}, on one thread", "The same"]
        for work, model, theirs in zip(works, PEERS, times, strict=True):
            yield beside(work, ours, f"ONNX Runtime, {model}", theirs)
