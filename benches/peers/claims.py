"""`weat` beside NumPy, and the robustness panel beside lmerTest."""

import json
from collections.abc import Iterator
from functools import partial

import numpy as np
from gensim.models import KeyedVectors
from timing import Bench, Command, beside, in_turns_ms, output

from .vectors import items_for_r, study

PERMUTATIONS = 1_000_000
BATCH = 10_000


def numpy_p(vectors: KeyedVectors, lists: list[list[str]]) -> float:
    """Vectorised, in batches that fit the processor's cache, with the vectors already loaded."""
    x, y, a, b = (np.array([vectors.get_vector(w, norm=True) for w in words]) for words in lists)
    scores = np.vstack([x, y]) @ (a.mean(0) - b.mean(0))
    generator, as_extreme = np.random.default_rng(1), 0
    for _ in range(PERMUTATIONS // BATCH):
        shuffled = generator.permuted(np.tile(scores, (BATCH, 1)), axis=1)
        as_extreme += int((shuffled[:, : len(x)].sum(1) >= scores[: len(x)].sum()).sum())
    return (as_extreme + 1) / (PERMUTATIONS + 1)


def rows(bench: Bench) -> Iterator[list[str]]:
    files = {part: bench.usual / f"{part}.txt" for part in "xyab"}
    weat: Command = ["weat", "--vectors", bench.text_vectors, "--permutations", str(PERMUTATIONS)]
    weat += [item for part, path in files.items() for item in (f"--{part}", path)]
    lists = [path.read_text("utf-8").split() for path in files.values()]
    peer = partial(numpy_p, bench.loaded_vectors, lists)
    assert abs(json.loads(bench.run(*weat, "--json"))["p"] - peer()) < 0.003
    ours, theirs = in_turns_ms(partial(bench.run, *weat), peer)
    work = "`weat`, 25 + 25 targets and a million permutations"
    yield beside(work, ours, "NumPy, vectors loaded", theirs)

    in_r = float(output("Rscript", "benches/peers/fits.R", items_for_r(bench)))
    (ours,) = in_turns_ms(partial(bench.run, "robustness", *study(bench), "--compare", "built-in"))
    work = "`robustness`, 540 targets on two sets of vectors"
    yield beside(work, ours, "Ten lmerTest fits in a warm R", in_r)
