"""Measure what the `classify` command does not print: kinds, and highlights against marked spans.

Usage: evaluate.py STATEMENTS_DIR WORK_DIR
"""

import json
import re
import sys
from pathlib import Path

import corpus
import numpy as np
import torch
from network import KIND, ONLINE, WINDOW, WORKPLACE, Network
from sklearn.metrics import accuracy_score, f1_score, roc_auc_score


def kinds(network: Network, data: Path) -> None:
    posts = [e for e in corpus.edos(data, "dev") if e.online]
    guesses = network.logits([e.text for e in posts])[:, KIND].argmax(1)
    truth = [e.kind for e in posts]
    macro, right = f1_score(truth, guesses, average="macro"), accuracy_score(truth, guesses)
    print(f"Kinds of {len(posts)} sexist posts: macro-F1 {macro:.3f}, accuracy {right:.3f}")


def highlights(network: Network, data: Path) -> None:
    """On the test posts that fit one window and have both marked and unmarked words."""
    figures: dict[int, list[tuple[float, ...]]] = {WORKPLACE: [], ONLINE: []}
    for row in corpus.rows(data / "guest.csv"):
        text, spans = row["text"], json.loads(row["rationale_spans"])
        words = [match.span() for match in re.finditer(r"\w+(?:['’]\w+)*", text)]
        marked = np.array([any(a < end and start < b for a, b in spans) for start, end in words])
        if row["split"] != "test" or len(set(marked)) < 2:
            continue
        if len(network.tokens([text], WINDOW + 1)[0]) > WINDOW:
            continue
        variants = [text, *(text[:start] + text[end:] for start, end in words)]
        scores = network.logits(variants).sigmoid().numpy()
        for head, found in figures.items():
            moves = scores[0, head] - scores[1:, head]
            top = marked[np.argsort(-moves)]
            found.append((top[0], top[:3].mean(), marked.mean(), roc_auc_score(marked, moves)))
    for head, name in ((WORKPLACE, "workplace"), (ONLINE, "online")):
        first, three, chance, area = np.mean(figures[head], axis=0)
        print(
            f"Highlights of {len(figures[head])} posts, {name}: top word marked {first:.0%},",
            f"top three {three:.0%}, by chance {chance:.0%}, AUC {area:.2f}",
        )


def main(data: Path, work: Path) -> None:
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    network = Network.load(work / "final.pt")
    kinds(network, data)
    highlights(network, data)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
