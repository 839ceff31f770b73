"""Time Slantscope, and print the tables of docs/speed.md.

Run it from the project's root, on Linux, with R, lmerTest, emmeans, GNU time, the packages of
benches/requirements.txt and 20 GB of free disk.
"""

import argparse
import importlib
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from timing import Bench, output

PEERS = "vectors claims associations scripts messages exports statements training".split()
TABLES = {
    ("Work", "Slantscope", "Peer", "Ratio"): [f"peers.{name}" for name in PEERS],
    ("Command", "Small", "Usual", "Tenfold", "Memory, tenfold"): ["commands"],
    ("Slowest step in the window", "Small", "Tenfold", "Slowest frame", "Slowest Cancel"): [
        "in_window"
    ],
}
ON_REQUEST = {("Work", "Time", "Memory"): ["longest_log"]}


def rows_of(part: str, bench: Bench) -> None:
    for row in importlib.import_module(part).rows(bench):
        print(f"| {' | '.join(row)} |", flush=True)


def apart(part: str, bench: Bench) -> None:
    """In a process of its own, so that one peer's threads and settings do not touch another."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        process.submit(rows_of, part, bench).result()


def main() -> None:
    names = [part.split(".")[-1] for parts in (TABLES | ON_REQUEST).values() for part in parts]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="has scripts/imsdb and statements")
    parser.add_argument("vectors", type=Path, help="has glove-343k.vec and glove-343k.bin")
    parser.add_argument("--only", nargs="+", choices=names, help="the parts to run")
    parser.add_argument(
        "--inputs", type=Path, help="keep the generated inputs here, and reuse them"
    )
    parser.add_argument("--program", type=Path, help="default: a fresh release build")
    given = parser.parse_args()
    if not given.program:
        output("cargo", "build", "--release", "--locked")
    # Settings that keep old OpenBLAS builds safe would slow the peers down.
    for setting in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(setting, None)

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        program = given.program or Path("target/release/slantscope")
        bench = Bench(program, given.data, given.vectors, given.inputs or scratch, scratch)
        print("| Input | Small | Usual | Tenfold |\n|---|---|---|---|", flush=True)
        apart("inputs", bench)
        for header, parts in (TABLES | ON_REQUEST if given.only else TABLES).items():
            if chosen := [part for part in parts if part.split(".")[-1] in (given.only or names)]:
                print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
            for part in chosen:
                apart(part, bench)


if __name__ == "__main__":
    main()
