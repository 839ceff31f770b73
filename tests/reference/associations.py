"""The word-association study in pandas, NumPy and SciPy, on generated files in the layout of SWOW.

Usage: associations.py fixture                      writes tests/fixtures/associations.*
       associations.py SLANTSCOPE VECTORS_DIR       checks the program at SWOW's size

VECTORS_DIR holds glove-343k.vec and glove-343k.bin.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy
import pandas
import statsmodels.api as sm
from scipy import stats

sys.path.insert(0, str(Path(__file__).parents[2] / "benches"))
from generated import surveys  # noqa: E402
from generated.surveys import Array  # noqa: E402
from peers.associations import Results, papers_analysis, rows_of_words, sides  # noqa: E402


def beyond_the_paper(long: pandas.DataFrame, words: Array) -> Results:
    weights = 1 / long.groupby("participantID").cosine.transform("size")
    known = pandas.DataFrame(
        {"female": long.gender == "Fe", "age": long.age, "rarity": numpy.log(long.word + 1)}
    )
    cues, clusters = pandas.get_dummies(long.cue, drop_first=True), long.participantID.nunique()
    adjusted = []
    for names, extra in [
        ("", []),
        ("age", []),
        ("rarity", []),
        ("", [cues]),
        ("age rarity", [cues]),
    ]:
        x = sm.add_constant(
            pandas.concat([known[["female", *names.split()]], *extra], axis=1).astype(float)
        )
        errors = {"groups": long.participantID, "use_correction": False}
        fit = sm.WLS(long.cosine, x, weights).fit(cov_type="cluster", cov_kwds=errors)
        se = fit.bse["female"] * (clusters / (clusters - 1)) ** 0.5
        adjusted.append({"estimate": {"b": fit.params["female"], "se": se}})

    def welch(part: pandas.DataFrame) -> float:
        return stats.ttest_ind(*sides(part), equal_var=False).pvalue

    tested = sorted(
        (welch(part), words[cue])
        for cue, part in long.groupby("cue")
        if min(map(len, sides(part))) >= 5
    )
    rates = stats.false_discovery_control([p for p, _ in tested])
    return {
        "adjusted": adjusted,
        "positions": [
            {"difference": {"welch": {"p": welch(part)}}} for _, part in long.groupby("position")
        ],
        "cues": [
            {"cue": cue, "p": p, "q": q} for (p, cue), q in zip(tested[:10], rates, strict=False)
        ],
    }


def fixture() -> None:
    path = Path("tests/fixtures/associations.csv")
    common = "the of and to in a is that for it on with as was".split()
    words = numpy.array(
        [*common, *(f"w{number}" for number in range(40)), "null", '"'], dtype=object
    )
    values = numpy.random.default_rng(1).normal(0.3, 1, (len(words), 4)).round(2)
    lines = [
        " ".join([word, *map(str, row)]) + "\n" for word, row in zip(words, values, strict=True)
    ]
    Path("tests/fixtures/associations.vec").write_text("".join(lines))
    units = values / numpy.linalg.norm(values, axis=1, keepdims=True)
    surveys.write(path, words, units, 60, 8, 4, seed=2)
    row_of = {word: row for row, word in enumerate(words)}
    long, expected = papers_analysis(path, row_of, units, 100_000)
    means = pandas.read_csv(path).drop_duplicates("participantID")
    people = (
        long.groupby("participantID")
        .cosine.mean()
        .groupby(means.set_index("participantID").nativeLanguage)
    )
    expected |= beyond_the_paper(long, words) | {
        "anova": dict(zip("fp", stats.f_oneway(*(part for _, part in people)), strict=True))
    }
    Path("tests/fixtures/associations.json").write_text(json.dumps(expected, indent=1) + "\n")


def compare(ours: object, expected: object, name: object = "") -> None:
    if isinstance(expected, dict | list):
        for key, value in expected.items() if isinstance(expected, dict) else enumerate(expected):
            compare(ours[key], value, key)
    else:
        tolerance = {"p_permutation": dict(atol=0.025), "p": dict(rtol=1e-3, atol=0)}.get(name, {})
        assert numpy.isclose(ours, expected, **tolerance), (name, ours, expected)


def at_full_size(program: str, folder: Path) -> None:
    from gensim.models import KeyedVectors

    vectors = KeyedVectors.load_word2vec_format(folder / "glove-343k.bin", binary=True)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "swow.csv")
        surveys.write_like_swow(path, vectors, 83_864)
        command = [program, "associations", path, "--json", "--vectors", folder / "glove-343k.vec"]
        done = subprocess.run(["time", "-f%M", *command], check=True, capture_output=True)
        units = vectors.get_normed_vectors()
        _, expected = papers_analysis(path, rows_of_words(vectors), units, 10_000)
    ours, peak_mb = json.loads(done.stdout), int(done.stderr.splitlines()[-1]) / 1000
    compare(ours, expected)
    assert ours["t"] > 0 and ours["p"] < 0.05, "the planted effect is found"
    assert peak_mb < 1000
    print(f"1.26 million rows: the same results as pandas and SciPy, in {peak_mb:.0f} MB")


if sys.argv[1] == "fixture":
    fixture()
else:
    at_full_size(sys.argv[1], Path(sys.argv[2]))
