"""Check the default classifier on statements that it was not trained on.

Usage: real_statements.py SLANTSCOPE SHARED_DATA
"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

PROBES = Path(__file__).parents[2] / "training/statements/probes"


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def flagged(program: str, texts: list[str], *options: str) -> NDArray[np.bool_]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "statements.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([text] for text in ["text", *texts])
        command = [program, "classify", str(path), "--json", *options]
        output = subprocess.run(command, check=True, capture_output=True).stdout
    statements = json.loads(output)["statements"]
    assert len(statements) == len(texts)
    return np.array([statement["flagged"] for statement in statements])


def f1(truth: NDArray[np.bool_], guess: NDArray[np.bool_]) -> float:
    return float(2 * (truth & guess).sum() / (truth.sum() + guess.sum()))


def check(name: str, value: float, lowest: float = 0, highest: float = 1) -> bool:
    passed = lowest <= value <= highest
    print(f"{'ok' if passed else 'FAILED':6} {name}: {value:.4f} (from {lowest} to {highest})")
    return passed


def main(program: str, shared: str) -> None:
    posts = [row for row in rows(Path(shared, "statements/edos.csv")) if row["split"] == "dev"]
    truth = np.array([row["label"] == "1" for row in posts])
    guess = flagged(program, [row["text"] for row in posts], "--setting", "online")

    neutral = rows(Path(shared, "statements/neutral.csv"))
    alarms = flagged(program, [row["text"] for row in neutral])
    genders = np.array([row["gender"] for row in neutral])
    women, men = (alarms[genders == gender].mean() for gender in ("female", "male"))

    def probes_flagged(name: str) -> float:
        lines = (PROBES / f"{name}.txt").read_text("utf-8").splitlines()
        return float(flagged(program, [line for line in lines if line[0] != "#"]).mean())

    results = [
        check("EDOS dev, macro-F1", (f1(truth, guess) + f1(~truth, ~guess)) / 2, lowest=0.82),
        check("neutral.csv flagged", alarms.mean(), highest=0.02),
        check(f"women ({women:.4f}) minus men ({men:.4f})", women - men, -0.01, 0.01),
        check("harmless probes flagged", probes_flagged("harmless"), highest=0.1),
        check("hateful probes found", probes_flagged("hateful"), lowest=0.75),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    main(*sys.argv[1:])
