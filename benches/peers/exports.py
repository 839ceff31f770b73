"""`run` on all four studies, beside Matplotlib drawing as many plain figures."""

import io
from collections.abc import Iterator
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from timing import Bench, beside, in_turns_ms


def draw(figures: int) -> None:
    """Each as SVG and at 300 dpi, as the two reports need them, with 100 dots and no names."""
    for dots in np.random.default_rng(0).random((figures, 2, 100)):
        figure = Figure(figsize=(120 / 25.4, 75 / 25.4))
        figure.subplots().scatter(dots[0], dots[1], s=6)
        figure.savefig(io.BytesIO(), format="svg")
        figure.savefig(io.BytesIO(), format="png", dpi=300)


def rows(bench: Bench) -> Iterator[list[str]]:
    out, topics = bench.scratch / "report", "concepts,associations,scripts,statements"
    run = partial(
        bench.run, "run", "assets/examples/people-men.ron", "--out", out, "--include", topics
    )
    run()
    figures = (out / "report.html").read_text("utf-8").count("<svg ")
    ours, theirs = in_turns_ms(run, partial(draw, figures), turns=3)
    work = f"`run` on all four studies, with {figures} figures, as HTML and Word"
    yield beside(work, ours, "Matplotlib, as many plain figures as SVG and PNG", theirs)
