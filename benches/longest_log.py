"""The paper's 300 million messages. It needs 25 GB of free disk, so it runs only on request."""

from collections.abc import Iterator

import numpy as np
from commands import timed
from generated import logs
from timing import Bench, Command, duration


def rows(bench: Bench) -> Iterator[list[str]]:
    logs.write_packed(bench.scratch, 300_000_000, np.random.default_rng())
    command: Command = ["messages", bench.scratch / "log", "--people", bench.scratch / "people.csv"]
    ms, memory_mb = timed(bench, "", command)
    yield ["`messages`, 300 million, packed with zstd", duration(ms), f"{memory_mb:,} MB"]
