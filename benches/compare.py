"""Time Slantscope beside its peers, in one run, and print the table of docs/speed.md.

Usage, from the project's root: compare.py VECTORS_DIR [--huge]

VECTORS_DIR holds glove-343k.vec and glove-343k.bin. --huge adds a generated file of 2 million
words (5 GB). Needs R with lmerTest and emmeans, GNU time, and the packages of .ci/requirements.txt.
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

# Settings that keep old OpenBLAS builds safe would slow the peers down.
for setting in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(setting, None)

import polars  # noqa: E402
from gensim.models import KeyedVectors  # noqa: E402

PROGRAM = "target/release/slantscope"


def median_ms(work: Callable[[], object], before: Callable[[], object] = list) -> float:
    """The first run only warms the file system's cache."""
    times = []
    for _ in range(8):
        before()
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[1:])


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def row(work: str, ours: float, peer: str = "", theirs: float = 0) -> None:
    comparison = f"{peer}: {theirs:.1f} ms | {theirs / ours:.1f}x" if peer else " | "
    print(f"| {work} | {ours:.1f} ms | {comparison} |", flush=True)


class Bench:
    def __init__(self, vectors: Path, scratch: Path) -> None:
        self.text, self.scratch = vectors / "glove-343k.vec", scratch
        self.peer = KeyedVectors.load_word2vec_format(vectors / "glove-343k.bin", binary=True)
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        # Fresh words in every run, so that nothing can be tuned to them.
        common = [word for word in self.peer.index_to_key[100:15_000] if word.isalpha()]
        self.words = random.sample(common, 5_000)
        labels = ["women"] * 75 + ["men"] * 70 + [""] * 395
        rows = "".join(f"{word},{label}\n" for word, label in zip(self.words, labels, strict=False))
        self.targets = self.write("targets.csv", "word,stereotype\n" + rows)

    def write(self, name: str, text: str) -> Path:
        (self.scratch / name).write_text(text, encoding="utf-8")
        return self.scratch / name

    def study(self, vectors: Path) -> list[str | Path]:
        return [PROGRAM, "similarity", "--targets", self.targets, "--vectors", vectors, "--json"]

    def forget(self) -> None:
        shutil.rmtree(self.scratch / "cache", ignore_errors=True)

    def in_process(self) -> None:
        queries = random.sample(self.peer.index_to_key, 200)
        lists = [self.write("long.txt", "\n".join(self.words)), self.write("q", "\n".join(queries))]
        bench = ["cargo", "bench", "--quiet", "--bench", "engine", "--"]
        ours = json.loads(output(*bench, self.text, self.targets, *lists))

        codes = {"women": "0", "men": "1", None: "NA"}
        items = "".join(
            f"{item['similarity']['women']},{item['similarity']['men']},{codes[item['stereotype']]}\n"
            for item in json.loads(output(*self.study(self.text)))["words"]
        )
        table = self.write("items.csv", "first,second,label\n" + items)
        in_r = float(output("Rscript", "benches/models.R", table))
        row("From an edit to the new frame, 540 targets", ours["edit"], "lmerTest, emmeans", in_r)
        row("The same for 5,000 targets", ours["long_edit"])
        row("One frame with 5,000 targets", ours["long_frame"])
        row("The slowest frame while glove-343k.vec opens", ours["slowest_frame_while_loading"])

        row("From a change of ages to the new means, 83,864 participants", ours["ages"])

        times, same = [], 0
        self.peer.fill_norms()
        for query, answer in zip(queries, ours["answers"], strict=True):
            start = time.perf_counter()
            nearest = self.peer.most_similar(query, topn=10)
            times.append(1000 * (time.perf_counter() - start))
            same += [word for word, _ in nearest] == answer
        work = f"Ten nearest neighbours ({same} of {len(queries)} answers identical)"
        row(work, ours["search"], "gensim `most_similar`", statistics.median(times))

    def whole_process(self) -> None:
        def read_csv() -> object:
            return polars.read_csv(
                self.text, separator=" ", has_header=False, skip_rows=1, quote_char=None
            )

        def study() -> object:
            return output(*self.study(self.text))

        own_format = str(self.scratch / "glove.kv")
        self.peer.save(own_format)
        first, parsed = median_ms(study, self.forget), median_ms(read_csv)
        row("`similarity`, a text file never seen before", first, "polars `read_csv`", parsed)
        mapped = median_ms(lambda: KeyedVectors.load(own_format, mmap="r"))
        row("`similarity`, a file seen before", median_ms(study), "gensim `load`, mmap", mapped)

        def word() -> object:
            return output(PROGRAM, "word", self.words[0], "--vectors", self.text)

        row("`word`, a text file never seen before", median_ms(word, self.forget))
        row("`word`, a file seen before", median_ms(word))

    def huge(self) -> None:
        path = self.scratch / "huge.vec"
        with self.text.open("rb") as source, path.open("wb") as out:
            lines = source.readlines()[1:]
            out.write(b"2000000 300\n")
            for index in range(2_000_000):
                copy, line = divmod(index, len(lines))
                out.write((b"%d~" % copy if copy else b"") + lines[line])
        del lines
        report = self.scratch / "memory"
        self.forget()
        output("time", "--format=%M", f"--output={report}", *self.study(path))
        peak = f"peak memory {int(report.read_text()) / 1000:.0f} MB"
        first = median_ms(lambda: output(*self.study(path)), self.forget)
        row(f"`similarity`, 2 million words never seen before ({peak})", first)
        row("The same, seen before", median_ms(lambda: output(*self.study(path))))


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    output("cargo", "build", "--release")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(sys.argv[1]), Path(scratch))
        print("| Work | Slantscope | Peer | Ratio |\n|---|---|---|---|")
        bench.in_process()
        bench.whole_process()
        if "--huge" in sys.argv:
            bench.huge()


if __name__ == "__main__":
    main()
