"""Editing a study beside R, and opening and searching vectors beside polars and gensim."""

import json
import random
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars
from gensim.models import KeyedVectors
from timing import Bench, Command, beside, in_turns_ms, once_ms, output


def study(bench: Bench) -> Command:
    return ["--targets", bench.usual / "targets.csv", "--vectors", bench.text_vectors, "--json"]


def items_for_r(bench: Bench) -> Path:
    codes = {"women": "0", "men": "1", None: "NA"}
    items = "".join(
        f"{item['similarity']['women']},{item['similarity']['men']},{codes[item['stereotype']]}\n"
        for item in json.loads(bench.run("similarity", *study(bench)))["words"]
    )
    return bench.write("items.csv", "first,second,label\n" + items)


def in_process(bench: Bench) -> Iterator[list[str]]:
    peer = bench.loaded_vectors
    queries = random.sample(peer.index_to_key, 200)
    files = [bench.text_vectors, bench.usual / "targets.csv", bench.write("q", "\n".join(queries))]
    ours = json.loads(output("cargo", "bench", "--quiet", "--bench", "engine", "--", *files))
    in_r = float(output("Rscript", "benches/peers/models.R", items_for_r(bench)))
    work = "From an edit to the new frame, 540 targets"
    yield beside(work, ours["edit"], "lmerTest and emmeans in a warm R", in_r)

    nearest = [[word for word, _ in peer.most_similar(query, topn=10)] for query in queries]
    same = sum(a == b for a, b in zip(nearest, ours["answers"], strict=True))
    theirs = statistics.median(once_ms(partial(peer.most_similar, q, topn=10)) for q in queries)
    work = f"Ten nearest neighbours, with the same answers in {same} of {len(queries)}"
    yield beside(work, ours["search"], "gensim `most_similar`", theirs)


def rows(bench: Bench) -> Iterator[list[str]]:
    yield from in_process(bench)
    layout = {"separator": " ", "has_header": False, "skip_rows": 1, "quote_char": None}
    ours, theirs = in_turns_ms(
        partial(bench.run_unseen, "similarity", *study(bench)),
        partial(polars.read_csv, bench.text_vectors, **layout),  # type: ignore[arg-type]
    )
    yield beside("`similarity`, a file never seen before", ours, "polars `read_csv`", theirs)

    own_format = str(bench.scratch / "glove.kv")
    bench.loaded_vectors.save(own_format)
    ours, theirs = in_turns_ms(
        partial(bench.run, "similarity", *study(bench)),
        partial(KeyedVectors.load, own_format, mmap="r"),
    )
    yield beside("`similarity`, a file seen before", ours, "gensim `load` with mmap", theirs)
