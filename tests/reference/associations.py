"""The word-association study in pandas, NumPy and SciPy, on generated files in the layout of SWOW.

Usage: associations.py fixture                      writes tests/fixtures/associations.*
       associations.py SLANTSCOPE VECTORS_DIR       checks and times the program at SWOW's size

VECTORS_DIR holds glove-343k.vec and glove-343k.bin.
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy
import pandas
import statsmodels.api as sm
from scipy import stats

Array = numpy.ndarray
Results = dict[str, object]

RESPONSES = ["R1", "R2", "R3"]
NO_RESPONSE = ["NA", "Unknown word", "No more responses"]


def generate(
    path: Path,
    words: Array,
    units: Array,
    participants: int,
    cues: int,
    each: int,
    seed: int | None,
) -> None:
    """Women give the cue's nearest word a little more often."""
    random = numpy.random.default_rng(seed)
    gender = random.choice(["Fe", "Ma", "X"], participants, p=[0.61, 0.37, 0.02])
    age = (16 + random.gamma(2, 10, participants)).astype(int).clip(max=99)
    person = numpy.repeat(numpy.arange(participants), each)
    cue = numpy.concatenate([random.choice(cues, each, replace=False) for _ in gender])
    nearest = (units[:cues] @ units[cues : cues + 2000].T).argmax(1) + cues
    table = pandas.DataFrame({
        "id": numpy.arange(len(person)) + 1,
        "participantID": person + 1,
        "age": age[person],
        "gender": gender[person],
        "nativeLanguage": random.choice(["United States", "Canada", "Other"], participants)[person],
        "country": random.choice(["United States", "Australia", "NA"], participants)[person],
        "education": random.choice(["NA", "3", "4", "5"], participants)[person],
        "created_at": "2016-05-05 09:30:00",
        "cue": words[cue],
    })  # fmt: skip
    for column in RESPONSES:
        rank = (len(words) ** random.random(len(person))).astype(int) - 1
        is_near = random.random(len(person)) < numpy.where(gender[person] == "Fe", 0.21, 0.2)
        table[column] = words[numpy.where(is_near, nearest[cue], rank)]
        odd = random.random(len(person)) < 0.06
        table.loc[odd, column] = random.choice(
            [*NO_RESPONSE, "null", "nan", '"', "qq, z"], odd.sum()
        )
    table.index += 1
    table.to_csv(path, quoting=csv.QUOTE_NONNUMERIC)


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
        return numpy.array(known)[column.cat.codes]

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
    generate(path, words, units, 60, 8, 4, seed=2)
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
    units = vectors.get_normed_vectors()
    rows = [
        row
        for row, word in enumerate(vectors.index_to_key[:90_000])
        if word.isalpha() and word != "NA"
    ]
    with tempfile.TemporaryDirectory() as scratch:
        path, memory = Path(scratch, "swow.csv"), Path(scratch, "memory")
        generate(
            path,
            numpy.array(vectors.index_to_key, dtype=object)[rows],
            units[rows],
            83_864,
            12_292,
            15,
            seed=None,
        )
        row_of = vectors.key_to_index | {
            word: vectors.key_to_index[word.title()]
            for word in ["null", "nan"]
            if word not in vectors
        }
        command = [
            "time",
            "--format=%M",
            f"--output={memory}",
            program,
            "associations",
            path,
            "--json",
            "--vectors",
            folder / "glove-343k.vec",
        ]
        environment, times = os.environ | {"XDG_CACHE_HOME": f"{scratch}/cache"}, []

        def ours_timed() -> tuple[Results, float]:
            start = time.perf_counter()
            output = subprocess.run(command, check=True, capture_output=True, env=environment)
            return json.loads(output.stdout), time.perf_counter() - start

        for _ in range(3):
            shutil.rmtree(f"{scratch}/cache", ignore_errors=True)
            (_, unseen), (ours, seen) = ours_timed(), ours_timed()
            start = time.perf_counter()
            _, expected = papers_analysis(path, row_of, units, 10_000)
            times.append([seen, unseen, time.perf_counter() - start])
        compare(ours, expected)
        assert ours["t"] > 0 and ours["p"] < 0.05, "the planted effect is found"
        peak, (*fast, slow) = int(memory.read_text()) / 1000, 1000 * numpy.median(times, axis=0)
        assert peak < 1000
        works = [
            f"`associations`, 1.26 million rows ({peak:.0f} MB)",
            "The same, vectors never seen",
        ]
        for work, ms in zip(works, fast, strict=True):
            print(f"| {work} | {ms:.0f} ms | pandas, NumPy: {slow:.0f} ms | {slow / ms:.1f}x |")


if sys.argv[1] == "fixture":
    fixture()
else:
    at_full_size(sys.argv[1], Path(sys.argv[2]))
