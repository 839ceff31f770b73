"""Fit assets/script-weights.json, or write assets/reference-films.csv.

Usage, from the project's root: fit_scripts.py SLANTSCOPE SCRIPTS_DIR genders|passing|films

SCRIPTS_DIR holds imsdb/, films.csv and characters.csv. Run the three steps in that order and build
the program again after each, since each uses the one before. Needs scikit-learn.

The weights are fitted on three fifths of the films;
tests/reference/real_scripts.py measures the rest.
"""

import csv
import json
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Any

import numpy
from sklearn.linear_model import LogisticRegression

WEIGHTS = Path("assets/script-weights.json")
# Chosen by cross-validation within the fitted films.
GENDER_C, PASSING_C = 10, 0.1

Row = dict[str, str]
Scripts = dict[str, dict[str, Any]]


def table(path: Path) -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def scored(program: str, folder: Path, films: list[Row], *options: str) -> Scripts:
    paths = [str(folder / "imsdb" / film["file"]) for film in films]
    command = [program, "scripts", "--json", *options, *paths]
    scripts = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["scripts"]
    return {Path(script["file"]).name: script for script in scripts}


def genders(scripts: Scripts, characters: list[Row]) -> dict[str, Any]:
    is_female = {(row["file"], row["character"]): row["gender"] == "F" for row in characters}
    cases = [
        (evidence, is_female[file, character["name"]])
        for file, script in scripts.items()
        for character, evidence in zip(
            script["characters"], script["details"]["evidence"], strict=True
        )
        if (file, character["name"]) in is_female
    ]
    clues = sorted({clue for evidence, _ in cases for clue in evidence})
    x = numpy.array([[evidence.get(clue, [0])[-1] for clue in clues] for evidence, _ in cases])
    y = numpy.array([label for _, label in cases])
    # No intercept: that most characters are men must not make anyone a man.
    model = LogisticRegression(C=GENDER_C, fit_intercept=False).fit(x, y)
    return {"gender": dict(zip(clues, model.coef_[0].round(3), strict=True))}


def passing(scripts: Scripts, films: list[Row]) -> dict[str, Any]:
    read = [film for film in films if film["file"] in scripts]
    signs = [scripts[film["file"]]["details"]["signs"] for film in read]
    steps = numpy.array([scripts[film["file"]]["steps"] for film in read])
    x = numpy.array([list(film.values()) for film in signs])
    y = numpy.array([film["rating"] == "3" for film in read])
    model = LogisticRegression(C=PASSING_C).fit((x - x.mean(0)) / x.std(0), y)
    weights = model.coef_[0] / x.std(0)

    def rate(chosen: Any) -> float:
        return round(float((y[chosen].sum() + 1) / (chosen.sum() + 2)), 3)

    return {
        "passing": dict(zip(signs[0], weights.round(4), strict=True)),
        "passing_intercept": round(model.intercept_[0] - weights @ x.mean(0), 4),
        "passing_by_step": [rate(steps == step) for step in range(4)],
        "passing_from_step": [rate(steps >= step) for step in range(4)],
    }


def write_films(scripts: Scripts, films: list[Row]) -> None:
    with open("assets/reference-films.csv", "w", encoding="utf-8", newline="") as file:
        out = csv.writer(file, lineterminator="\n")
        out.writerow(["title", "year", "rating", "dialogues", "b_f", "b_m"])
        for film in films:
            script = scripts.get(film["file"], {})
            scores = [script.get("b_f"), script.get("b_m")]
            facts = [film["title"], film["year"], film["rating"], script.get("dialogues", 0)]
            out.writerow(facts + ["" if score is None else round(score, 6) for score in scores])


def main() -> None:
    program, folder, step = sys.argv[1], Path(sys.argv[2]), sys.argv[3]
    films = table(folder / "films.csv")
    if step == "films":
        return write_films(scored(program, folder, films), films)
    fitted = [film for film in films if zlib.crc32(film["file"].encode()) % 5 < 3]
    scripts = scored(program, folder, fitted, "--details")
    fit = (
        genders(scripts, table(folder / "characters.csv"))
        if step == "genders"
        else passing(scripts, fitted)
    )
    WEIGHTS.write_text(json.dumps(json.loads(WEIGHTS.read_text()) | fit, indent=2) + "\n")
    return None


if __name__ == "__main__":
    main()
