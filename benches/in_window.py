"""The figures of window.rs, with a row for each part of the window."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from timing import Bench, duration, output

Step = dict[str, Any]


def steps(bench: Bench, size: str) -> dict[str, Step]:
    cargo = ["cargo", "bench", "--quiet", "--bench", "window", "--"]
    printed = output(*cargo, bench.inputs / size, "--cancels", "1")
    return {step["work"]: step for step in json.loads(printed.splitlines()[-1])}


def rows(bench: Bench) -> Iterator[list[str]]:
    small, parts = steps(bench, "small"), defaultdict(list)
    for work, step in steps(bench, "tenfold").items():
        parts[work.split(":")[0]].append(step)
    for own in parts.values():
        slowest = max(own, key=lambda step: step["result_ms"] or 0)
        both = own + [small[step["work"]] for step in own]
        figures = [
            small[slowest["work"]]["result_ms"],
            slowest["result_ms"],
            max(step["slowest_frame_ms"] for step in both),
            max(step["cancel_ms"] or 0 for step in both),
        ]
        yield [slowest["work"], *(duration(ms) if ms else "" for ms in figures)]
