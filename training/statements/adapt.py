"""Stage 1: fine-tune the pretrained encoder on EDOS.

Usage: adapt.py STATEMENTS_DIR WORK_DIR
"""

import json
import random
import sys
from pathlib import Path

import corpus
import torch
from corpus import Example
from descent import Descent
from network import ONLINE, WIDTH, Network
from sklearn.metrics import average_precision_score, f1_score

RATE = 1.2e-4


def without_most_easy(
    examples: list[Example], scores: dict[str, float], chance: random.Random
) -> list[Example]:
    """Harmless posts that already score low teach little, and are half of the set."""
    return [e for e in examples if e.online or chance.random() < 0.25 + 4 * scores[e.text]]


def report(network: Network, examples: list[Example]) -> None:
    last = network.embed([e.text for e in examples])[:, -WIDTH:]
    logits = network.heads(last)[:, ONLINE].detach()
    labels = [int(bool(e.online)) for e in examples]
    by_threshold = [f1_score(labels, logits > t, average="macro") for t in (-1, 0, 1, 2)]
    precision = average_precision_score(labels, logits)
    print(f"tuning slice: AP {precision:.3f}, macro-F1", *(f"{f:.3f}" for f in by_threshold))


def main(data: Path, work: Path) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    work.mkdir(parents=True, exist_ok=True)
    network = Network()
    descent = Descent(network, frozen=2, seed=1)
    posts = corpus.edos(data, "train")
    scores = dict.fromkeys((e.text for e in posts), 1.0)
    for rate in (lambda done: RATE * min(1, done / 0.08), lambda done: RATE * (1 - 0.6 * done)):
        scores |= descent.epoch(without_most_easy(posts, scores, descent.random), rate)
        torch.save(network.state_dict(), work / "adapted.pt")
        (work / "scores.json").write_text(json.dumps(scores))
        report(network, corpus.edos(data, "tuning"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
