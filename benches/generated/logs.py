"""Invented logs of messages, of any length."""

from pathlib import Path

import numpy as np
import polars as pl
import zstandard
from numpy.typing import NDArray

FILE_MESSAGES = 5_000_000
WOMEN, MEN = ["she", "her", "sister", "mom"], ["he", "him", "brother", "dad"]
WORDS = """the you and that it what this with have are your not they but for of be can just about
there know how why when would game train coffee lunch meeting tomorrow weather film book music
late early good great really think going see thanks maybe tonight weekend work home"""


def people(count: int, random: np.random.Generator) -> pl.DataFrame:
    genders = random.choice(["female", "male", "unknown"], count, p=[0.4, 0.5, 0.1])
    return pl.DataFrame({"id": [f"u{number}" for number in range(count)], "gender": genders})


def texts(random: np.random.Generator) -> pl.Series:
    def one() -> str:
        words = list(random.choice(WORDS.split(), random.integers(3, 16)))
        if random.random() < 0.2:
            words[random.integers(len(words))] = random.choice(WOMEN + MEN)
        if random.random() < 0.2:
            words[0] += ","
        return " ".join(words).capitalize()

    return pl.Series([one() for _ in range(50_000)])


def pairs(persons: int, count: int, random: np.random.Generator) -> NDArray[np.int64]:
    """Some people have many more partners than others."""
    first = (persons * random.random(count) ** 2).astype(np.int64)
    return np.column_stack([first, (first + random.integers(1, persons, count)) % persons])


def messages(
    count: int, ties: NDArray[np.int64], pool: pl.Series, random: np.random.Generator
) -> pl.DataFrame:
    """Bursts of five messages on average, in three years, shuffled."""
    burst = np.cumsum(random.random(count) < 0.2)
    tie = ties[random.integers(len(ties), size=burst[-1] + 1)][burst]
    elapsed = np.cumsum(np.minimum(30 / (1 - random.random(count)) ** 2, 50_000)).astype(np.int64)
    since_start = elapsed - elapsed[np.searchsorted(burst, burst)]
    seconds = 1_300_000_000 + random.integers(10**8, size=burst[-1] + 1)[burst] + since_start
    side, rows = random.integers(2, size=count), np.arange(count)
    table = pl.DataFrame(
        {
            "time": seconds,
            "sender": tie[rows, side],
            "recipient": tie[rows, 1 - side],
            "text": pool.gather(random.integers(len(pool), size=count)),
        }
    )
    return table[random.permutation(count)].with_columns(
        pl.from_epoch("time").dt.strftime("%Y-%m-%dT%H:%M:%SZ"),
        ("u" + pl.col("sender").cast(pl.String)).alias("sender"),
        ("u" + pl.col("recipient").cast(pl.String)).alias("recipient"),
    )


def write_plain(folder: Path, count: int, random: np.random.Generator) -> None:
    """log.csv and people.csv, with a person for every 80 messages and a pair for every 20."""
    people(count // 80, random).write_csv(folder / "people.csv")
    ties = pairs(count // 80, count // 20, random)
    messages(count, ties, texts(random), random).write_csv(folder / "log.csv")


def write_packed(folder: Path, count: int, random: np.random.Generator) -> None:
    """log/ with ids, and the paper's 177,251 people, with a pair for every 60 messages."""
    (folder / "log").mkdir()
    people(177_251, random).write_csv(folder / "people.csv")
    ties, pool = pairs(177_251, count // 60, random), texts(random)
    for first in range(0, count, FILE_MESSAGES):
        part = messages(min(FILE_MESSAGES, count - first), ties, pool, random)
        text = part.with_row_index("id", first).write_csv().encode()
        (folder / "log" / f"{first:010}.csv.zst").write_bytes(zstandard.compress(text, 1))
