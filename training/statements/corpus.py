"""The statements that the classifier learns from and is measured on."""

import csv
import hashlib
import unicodedata
import zlib
from dataclasses import dataclass
from pathlib import Path

KINDS = ("threats", "derogation", "animosity", "prejudiced")


@dataclass(frozen=True)
class Example:
    """A label of None says nothing about that head."""

    text: str
    online: float | None = None
    workplace: float | None = None
    kind: int | None = None
    source: str = ""
    # Examples of one group are near-copies, or come from one pattern.
    group: str = ""


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def fingerprint(text: str) -> int:
    """As `Classifier::was_trained_on` computes it."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFD", text))).lower()
    return int.from_bytes(hashlib.md5(letters.encode()).digest()[:8], "little")


def is_for_tuning(text: str, one_in: int) -> bool:
    return zlib.crc32(text.encode()) % one_in == 0


def edos(data: Path, part: str) -> list[Example]:
    """`part` is "dev", or "train" or "tuning", which divide the published training split."""
    examples = []
    for row in rows(data / "edos.csv"):
        tuning = row["split"] == "train" and is_for_tuning(row["text"], 14)
        if part == ("tuning" if tuning else row["split"]):
            sexist = row["label"] == "1"
            kind = int(row["category"][0]) - 1 if sexist else None
            examples.append(Example(row["text"], sexist, None, kind, "edos"))
    return examples


def workplace(data: Path) -> list[Example]:
    return [
        Example(row["text"], workplace=row["label"] == "1", source="workplace", group=row["group"])
        for row in rows(data / "workplace.csv")
    ]


def workplace_folds(data: Path) -> list[int]:
    return [int(row["grouped_fold"]) for row in rows(data / "workplace.csv")]


def guest(data: Path) -> list[Example]:
    """The short posts of the training split: the misogynistic ones and a tenth of the others."""
    return [
        Example(row["text"], online=row["label"] == "1", source="guest")
        for row in rows(data / "guest.csv")
        if row["split"] == "train"
        and 0 < len(row["text"].split()) <= 50
        and (row["label"] == "1" or is_for_tuning(row["text"], 10))
    ]
