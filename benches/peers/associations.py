"""`associations` beside the paper's analysis in pandas, NumPy and SciPy."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy
import pandas
from generated.surveys import NO_RESPONSE, RESPONSES, Array
from scipy import stats
from timing import Bench, Command, beside, in_turns_ms

Results = dict[str, object]


def papers_analysis(
    path: Path, row_of: dict[str, int], units: Array, permutations: int
) -> tuple[pandas.DataFrame, Results]:
    columns = ["participantID", "age", "gender", "cue", *RESPONSES]
    types = dict.fromkeys(columns[2:], "category")
    table = pandas.read_csv(path, usecols=columns, dtype=types, keep_default_na=False)
    low, high = table.drop_duplicates("participantID").age.quantile([0.25, 0.75])
    table = table[table.gender.isin(["Fe", "Ma"]) & table.age.between(low, high)]

    def rows(column: pandas.Series) -> Array:
        known = [
            -1 if word in NO_RESPONSE else row_of.get(word, -1) for word in column.cat.categories
        ]
        return numpy.asarray(numpy.array(known)[column.cat.codes])

    parts = [
        table[columns[:3]].assign(cue=rows(table.cue), word=rows(table[column]), position=position)
        for position, column in enumerate(RESPONSES)
    ]
    long = pandas.concat(parts, ignore_index=True)
    long = long[(long.cue >= 0) & (long.word >= 0)]
    cue, word = long.cue.to_numpy(), long.word.to_numpy()
    blocks = [slice(start, start + 1024) for start in range(0, len(long), 1024)]
    cosines = [numpy.einsum("ij,ij->i", units[cue[block]], units[word[block]]) for block in blocks]
    long = long.assign(cosine=numpy.concatenate(cosines).astype(float))

    female, male = sides(long)
    values, random = numpy.concatenate([female, male]), numpy.random.default_rng(0)
    sums = [
        values[random.choice(len(values), len(male), replace=False, shuffle=False)].sum()
        for _ in range(permutations)
    ]
    shuffled = (values.sum() - numpy.array(sums)) / len(female) - numpy.array(sums) / len(male)
    student, welch = (stats.ttest_ind(female, male, equal_var=equal) for equal in (True, False))
    return long, {
        "ages": [low, high],
        "groups": {
            name: {"n": len(side), "similarity": side.mean(), "sd": side.std()}
            for name, side in (("female", female), ("male", male))
        },
        "t": student.statistic,
        "p": student.pvalue,
        "ci": list(student.confidence_interval()),
        "d": student.statistic * (1 / len(female) + 1 / len(male)) ** 0.5,
        "welch": {"t": welch.statistic, "df": welch.df, "p": welch.pvalue},
        "p_permutation": ((abs(shuffled) >= abs(female.mean() - male.mean())).sum() + 1)
        / (permutations + 1),
    }


def sides(long: pandas.DataFrame) -> tuple[pandas.Series, pandas.Series]:
    means = long.groupby(["gender", "participantID"], observed=True).cosine.mean()
    return means.get("Fe", means[:0]), means.get("Ma", means[:0])


def rows_of_words(vectors: Any) -> dict[str, int]:
    """Slantscope also tries a word in other letter case, which matters for these two."""
    absent = [word for word in ("null", "nan") if word not in vectors]
    return dict(vectors.key_to_index) | {word: vectors.get_index(word.title()) for word in absent}


def rows(bench: Bench) -> Iterator[list[str]]:
    survey, vectors = bench.usual / "associations.csv", bench.loaded_vectors
    command: Command = ["associations", survey, "--vectors", bench.text_vectors, "--json"]
    unseen, seen, theirs = in_turns_ms(
        partial(bench.run_unseen, *command),
        partial(bench.run, *command),
        partial(
            papers_analysis, survey, rows_of_words(vectors), vectors.get_normed_vectors(), 10_000
        ),
    )
    yield beside(
        "`associations`, 1.26 million rows", seen, "pandas and NumPy, vectors loaded", theirs
    )
    yield beside("The same, on vectors never seen before", unseen, "The same", theirs)
