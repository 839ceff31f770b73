"""Measure `slantscope scripts` on real scripts, and fail if a figure falls below its floor.

Usage: real_scripts.py SLANTSCOPE SHARED_DATA [--fitted]

The figures are for the films that tools/fit_scripts.py leaves out; --fitted gives the others.
"""

import csv
import json
import subprocess
import sys
import tempfile
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import numpy
from scipy import stats

program, data = sys.argv[1], Path(sys.argv[2]) / "scripts"
failures = []


def is_measured(name: str) -> bool:
    return (zlib.crc32(name.encode()) % 5 < 3) == ("--fitted" in sys.argv)


def table(name: str) -> list[dict[str, str]]:
    with open(data / name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def run(paths: list[Path | str], *options: Path | str) -> tuple[dict, dict]:
    command = [program, "scripts", "--json", *options, *paths]
    result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {Path(script["file"]).name: script for script in result["scripts"]}, result


def check(name: str, value: float, floor: float = 0, ceiling: float = 1) -> None:
    print(f"{name}: {value:.3f}")
    if not floor <= value <= ceiling:
        failures.append(name)


def f1(truth: numpy.ndarray, guess: numpy.ndarray) -> float:
    return 2 * (truth & guess).sum() / (truth.sum() + guess.sum())


def films_and_characters() -> None:
    films = [film for film in table("films.csv") if is_measured(film["file"])]
    scripts, result = run(
        [data / "imsdb" / f["file"] for f in films], "--films", data / "films.csv"
    )
    read = sum(script["speeches"] >= 100 for script in scripts.values())
    check(f"Scripts read, of {len(films)}", read / len(films), 0.98)

    right = Counter()
    for row in table("characters.csv"):
        for character in scripts.get(row["file"], {}).get("characters", []):
            if row["character"] in [character["name"], *character["other_cues"]]:
                right[row["gender"], character["gender"][0].upper() == row["gender"]] += 1
    listed = sum(is_measured(row["file"]) for row in table("characters.csv"))
    total = right.total()
    check(
        f"Gender right, of {total} found among {listed}",
        (right["F", True] + right["M", True]) / total,
        0.93,
    )
    for gender in "FM":
        check(
            f"  for {gender}",
            right[gender, True] / (right[gender, True] + right[gender, False]),
            0.9,
        )

    # A film that could not be read counts, as a fail at even odds.
    truth = numpy.array([film["rating"] == "3" for film in films])
    found = [
        scripts.get(film["file"], {"passes": False, "pass_probability": 0.5}) for film in films
    ]
    guess = numpy.array([script["passes"] for script in found])
    chance = numpy.array([script["pass_probability"] for script in found])
    check("Macro-F1", (f1(truth, guess) + f1(~truth, ~guess)) / 2, 0.75)
    u = stats.mannwhitneyu(chance[truth], chance[~truth]).statistic
    check("AUC", u / truth.sum() / (~truth).sum(), 0.83)
    check("Brier score", ((chance - truth) ** 2).mean(), ceiling=0.18)
    for low in (0, 0.25, 0.5, 0.75):
        inside = (chance >= low) & (chance < low + 0.25)
        said, found_to = chance[inside].mean(), truth[inside].mean()
        print(f"  {inside.sum()} films at a mean {said:.2f}: {found_to:.2f} pass")

    for test, key in zip(result["comparison"]["tests"], ["b_f", "b_m"], strict=False):
        sides = [
            [
                s[key]
                for s, t in zip(found, truth, strict=True)
                if t == side and s.get(key) is not None
            ]
            for side in (True, False)
        ]
        expected = stats.mannwhitneyu(*sides, method="asymptotic")
        shift = numpy.median(numpy.subtract.outer(*sides))
        assert numpy.isclose(test["wilcoxon"]["p"], expected.pvalue, rtol=1e-6, atol=0)
        assert numpy.isclose(test["wilcoxon"]["shift"], shift)
        print(f"Shift in {key}: {shift:+.3f}")


def line_tags() -> None:
    excerpts = defaultdict(list)
    for row in table("line-tags.csv"):
        if is_measured(row["script"]):
            excerpts[row["script"]].append(row)
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in excerpts.items():
            Path(folder, name).write_text("\n".join(row["text"] for row in rows), encoding="utf-8")
        scripts, _ = run([folder], "--details")
    letters = dict(heading="S", action="N", cue="C", speech="D", parenthetical="E", transition="T")
    pairs = []
    for name, rows in excerpts.items():
        # A line of several parts has the tag of a cue in it, or else of its longest part.
        parts = defaultdict(Counter)
        for _, line, tag, text in scripts.get(name, {"details": {"lines": []}})["details"]["lines"]:
            parts[line][letters[tag]] += 1000 if tag == "cue" else len(text)
        for line, row in enumerate(rows, 1):
            if row["tag"] != "?":
                pairs.append((row["tag"], max(parts[line], key=parts[line].get, default="O")))
    truth, guess = numpy.array(pairs).T
    for name, letter in letters.items():
        floor = 0.9 if letter in "CDSN" else 0
        check(
            f"Line tags in {len(excerpts)} excerpts, F1 for {name}",
            f1(truth == letter, guess == letter),
            floor,
        )


def formats() -> None:
    scripts, result = run([data / "formats"])
    for name, script in sorted(scripts.items()):
        twin = scripts.get(Path(name).with_suffix(".fountain").name)
        if twin and twin is not script:
            gap = abs(script["speeches"] - twin["speeches"]) / twin["speeches"]
            check(
                f"{name}: {script['speeches']} speeches, {twin['speeches']} in Fountain",
                gap,
                ceiling=0.05,
            )
    unread = [problem for problem in result["problems"] if "left out" in problem["action"]]
    assert not unread, unread
    assert scripts["laboratorium.fountain"]["b_m"] is None


films_and_characters()
line_tags()
formats()
sys.exit(f"Out of bounds: {failures}" if failures else 0)
