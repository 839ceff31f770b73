"""What all parts of the benchmark share."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

Command = list[str | Path]


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def once_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def in_turns_ms(*works: Callable[[], object], turns: int = 5) -> list[float]:
    """The median of each. They alternate, and a first turn only warms the caches."""
    times = [[once_ms(work) for work in works] for _ in range(turns + 1)][1:]
    return [statistics.median(own) for own in zip(*times, strict=True)]


def duration(ms: float) -> str:
    return f"{ms / 1000:.1f} s" if ms >= 2000 else f"{ms:,.0f} ms" if ms >= 20 else f"{ms:.1f} ms"


def beside(work: str, ours_ms: float, peer: str, theirs_ms: float) -> list[str]:
    return [
        work,
        duration(ours_ms),
        f"{peer}: {duration(theirs_ms)}",
        f"{theirs_ms / ours_ms:.1f}x",
    ]


@dataclass
class Bench:
    program: Path
    # The papers' data, and the folder of glove-343k.vec and glove-343k.bin.
    data: Path
    glove: Path
    # It has a folder for each size of inputs.py.
    inputs: Path
    scratch: Path

    @property
    def usual(self) -> Path:
        return self.inputs / "usual"

    @property
    def text_vectors(self) -> Path:
        return self.glove / "glove-343k.vec"

    @cached_property
    def loaded_vectors(self) -> Any:
        from gensim.models import KeyedVectors

        vectors = KeyedVectors.load_word2vec_format(self.glove / "glove-343k.bin", binary=True)
        vectors.fill_norms()
        return vectors

    def run(self, *arguments: str | Path) -> str:
        return output(self.program, *arguments)

    def forget_vectors(self) -> None:
        shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)

    def run_unseen(self, *arguments: str | Path) -> str:
        self.forget_vectors()
        return self.run(*arguments)

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text, encoding="utf-8")
        return self.scratch / name
