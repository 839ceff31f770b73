"""Invented word associations in the layout of SWOW."""

import csv
from pathlib import Path
from typing import Any

import numpy
import pandas
from numpy.typing import NDArray

Array = NDArray[Any]

RESPONSES = ["R1", "R2", "R3"]
NO_RESPONSE = ["NA", "Unknown word", "No more responses"]


def write(
    path: Path,
    words: Array,
    units: Array,
    participants: int,
    cues: int,
    each: int,
    seed: int | None,
) -> None:
    """Women give the cue's nearest word a little more often."""
    random = numpy.random.default_rng(seed)
    gender = random.choice(["Fe", "Ma", "X"], participants, p=[0.61, 0.37, 0.02])
    age = (16 + random.gamma(2, 10, participants)).astype(int).clip(max=99)
    person = numpy.repeat(numpy.arange(participants), each)
    cue = numpy.concatenate([random.choice(cues, each, replace=False) for _ in gender])
    nearest = (units[:cues] @ units[cues : cues + 2000].T).argmax(1) + cues
    table = pandas.DataFrame({
        "id": numpy.arange(len(person)) + 1,
        "participantID": person + 1,
        "age": age[person],
        "gender": gender[person],
        "nativeLanguage": random.choice(["United States", "Canada", "Other"], participants)[person],
        "country": random.choice(["United States", "Australia", "NA"], participants)[person],
        "education": random.choice(["NA", "3", "4", "5"], participants)[person],
        "created_at": "2016-05-05 09:30:00",
        "cue": words[cue],
    })  # fmt: skip
    for column in RESPONSES:
        rank = (len(words) ** random.random(len(person))).astype(int) - 1
        is_near = random.random(len(person)) < numpy.where(gender[person] == "Fe", 0.21, 0.2)
        table[column] = words[numpy.where(is_near, nearest[cue], rank)]
        odd = random.random(len(person)) < 0.06
        table.loc[odd, column] = random.choice(
            [*NO_RESPONSE, "null", "nan", '"', "qq, z"], odd.sum()
        )
    table.index += 1
    table.to_csv(path, quoting=csv.QUOTE_NONNUMERIC)


def write_like_swow(path: Path, vectors: Any, participants: int) -> None:
    """SWOW has 83,864 participants, who answered about 15 of its 12,292 cues each."""
    common = numpy.array(vectors.index_to_key[:90_000], dtype=object)
    rows = [row for row, word in enumerate(common) if word.isalpha() and word != "NA"]
    write(path, common[rows], vectors.get_normed_vectors()[rows], participants, 12_292, 15, None)
