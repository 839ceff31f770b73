"""The benchmark's inputs in three sizes. They are drawn afresh, so nothing can be tuned to them."""

import csv
import json
import random
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from generated import logs, surveys
from timing import Bench


@dataclass
class Size:
    """Usual is the size of the papers' own data, or of the comparison with a peer."""

    name: str
    vectors: int
    targets: int
    participants: int
    scripts: int
    messages: int
    statements: int


SMALL = Size("small", 20_000, 54, 800, 5, 10_000, 100)
USUAL = Size("usual", 343_000, 540, 83_864, 470, 4_000_000, 1_142)
TENFOLD = Size("tenfold", 3_430_000, 5_400, 838_640, 4_700, 40_000_000, 11_420)
SIZES = [SMALL, USUAL, TENFOLD]
VECTORS = 'File(path: "vectors.vec")'


def write_vectors(path: Path, source: Path, count: int) -> None:
    """Past the source's own words, its rows come again under new names."""
    lines = source.read_bytes().splitlines(keepends=True)[1:]
    with path.open("wb") as out:
        out.write(b"%d 300\n" % count)
        for index in range(count):
            copy, line = divmod(index, len(lines))
            out.write((b"%d~" % copy if copy else b"") + lines[line])


def write_lists(folder: Path, vectors: Any, count: int) -> None:
    """targets.csv with the paper's share of labels, four lists for the WEAT, and ratings."""
    common = [word for word in vectors.index_to_key[100:15_000] if word.isalpha()]
    words = random.sample(common, count)
    labels = random.choices(["women", "men", ""], [75, 70, 395], k=count)
    rows = "".join(f"{word},{label}\n" for word, label in zip(words, labels, strict=True))
    (folder / "targets.csv").write_text("word,stereotype\n" + rows, "utf-8")
    each = max(8, count * 25 // USUAL.targets)
    for index, part in enumerate("xyab"):
        (folder / f"{part}.txt").write_text("\n".join(words[index::4][:each]), "utf-8")
    ratings = "".join(f"{w},{','.join(random.choices('1234567', k=3))}\n" for w in words)
    (folder / "ratings.csv").write_text("word,first,second,third\n" + ratings, "utf-8")


def write_scripts(folder: Path, source: Path, count: int) -> None:
    """Each copy of a film gets a last line of its own, so that it is no duplicate."""
    folder.mkdir()
    films = sorted(source.iterdir())
    random.shuffle(films)
    for index in range(count):
        copy, film = divmod(index, len(films))
        name = f"{films[film].stem}{f'-{copy}' if copy else ''}.txt"
        (folder / name).write_bytes(films[film].read_bytes() + b"\n\nCopy %d\n" % copy)


def write_statements(path: Path, source: Path, count: int) -> None:
    with source.open(encoding="utf-8", newline="") as file:
        rows = [(row["text"], row["label"]) for row in csv.DictReader(file)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *random.sample(rows, count)])


def write_project(folder: Path) -> None:
    """The study of targets.csv on vectors.vec, with the paper's groups."""

    def entries(path: Path) -> str:
        with path.open(encoding="utf-8") as file:
            rows = csv.DictReader(line for line in file if not line.startswith("#"))
            return ", ".join(
                f"(word: {json.dumps(row['word'], ensure_ascii=False)}{label(row)})" for row in rows
            )

    def label(row: dict[str, str]) -> str:
        return f', label: Some("{row["stereotype"]}")' if row.get("stereotype") else ""

    women, men = (entries(Path(f"wordlists/{name}.csv")) for name in ("women", "men"))
    targets = f'(name: "targets", entries: [{entries(folder / "targets.csv")}])'
    (folder / "project.ron").write_text(
        f"""(format: 2, analyses: [(
            name: "Main analysis", vector_sets: [BuiltIn, {VECTORS}], vectors: {VECTORS},
            groups: ((name: "women", entries: [{women}]), (name: "men", entries: [{men}])),
            studies: [(paper: None, as_published: false, targets: {targets})], current_study: 0,
            words: (
                tool: Map, word: "nurse", top: 10, collect_into: Targets(0), ranks: (1, 200),
                with_group_words: false, map_list: Targets(0), map_by_components: false,
                map_axes: ((List(Group(0)), List(Group(1))), (Words("bad"), Words("good"))),
                heat_lists: (Targets(0), Group(0)), compare_with: None,
                analogy: ("man", "doctor", "woman"), analogy_allows_inputs: true,
            ),
        )])""",
        "utf-8",
    )


def make(bench: Bench, size: Size) -> None:
    draft, vectors = bench.inputs / "draft", bench.loaded_vectors
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    write_vectors(draft / "vectors.vec", bench.text_vectors, size.vectors)
    write_lists(draft, vectors, size.targets)
    write_project(draft)
    write_scripts(draft / "scripts", bench.data / "scripts/imsdb", size.scripts)
    write_statements(draft / "statements.csv", bench.data / "statements/edos.csv", size.statements)
    surveys.write_like_swow(draft / "associations.csv", vectors, size.participants)
    write_log = logs.write_packed if size.messages > logs.FILE_MESSAGES else logs.write_plain
    write_log(draft, size.messages, np.random.default_rng())
    draft.rename(bench.inputs / size.name)


def rows(bench: Bench) -> Iterator[list[str]]:
    """Makes the inputs that are not there yet, and gives their sizes."""
    for size in SIZES:
        if not (bench.inputs / size.name).exists():
            make(bench, size)
    for kind in fields(Size)[1:]:
        yield [kind.name.capitalize(), *(f"{getattr(size, kind.name):,}" for size in SIZES)]
