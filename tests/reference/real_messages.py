"""Check `slantscope messages` against SQL and SciPy, in every format, and on real logs.

Usage: real_messages.py PROGRAM DATA_DIR
"""

import csv
import gzip
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import zstandard
from scipy import stats

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "benches"))
from generated import logs  # noqa: E402
from peers.messages import by_sql  # noqa: E402

program, data = sys.argv[1], Path(sys.argv[2]) / "messages"


def run(*arguments: str | Path) -> dict[str, Any]:
    command = [program, "messages", *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def agree(found: dict[str, Any], expected: dict[str, float], what: str) -> None:
    for key, value in expected.items():
        assert abs(found[key] - value) < 1e-9, (what, key, found[key], value)
    print(f"{what}: {found['dialogues']:,} dialogues, and the same scores")


def generated(folder: Path) -> None:
    random = np.random.default_rng(3)
    log, people = folder / "log.csv", folder / "people.csv"
    codes = pd.read_csv(data / "states.csv").set_index("code")
    persons = logs.people(1020, random).with_columns(state=np.tile(codes.index.to_list(), 20))
    persons.write_csv(people)
    first = random.integers(1020, size=9000)
    ties = np.column_stack([first, (first + 51 * random.integers(1, 20, 9000)) % 1020])
    table = logs.messages(200_000, ties, logs.texts(random), random)
    table.write_csv(log)
    agree(run(log, "--people", people, "--gap", "7min"), by_sql(log, people, 420), "7 min")
    expected, found = by_sql(log, people), run(log, "--people", people)
    agree(found, expected, "CSV")

    timed = table.with_columns(pl.col("time").str.to_datetime("%Y-%m-%dT%H:%M:%SZ"))
    writers = {
        "log.parquet": lambda path: timed.write_parquet(path, row_group_size=30_000),
        "nanoseconds.parquet": timed.cast({"time": pl.Datetime("ns")}).write_parquet,
        "log.jsonl": table.write_ndjson,
        "log.json": table.write_json,
        "log.csv.gz": lambda path: path.write_bytes(gzip.compress(log.read_bytes(), 1)),
        "log.csv.zst": lambda path: path.write_bytes(zstandard.compress(log.read_bytes())),
        "local.tsv": lambda path: timed.write_csv(
            path, separator="\t", datetime_format="%m/%d/%y %I:%M:%S %p"
        ),
    }
    for name, write in writers.items():
        write(folder / name)
        agree(run(folder / name, "--people", people), expected, name)

    counts = [[it["part"], it["whole"] - it["part"]] for it in found["scores"].values()]
    scores = dict(zip(found["scores"], counts, strict=True))
    p = stats.chi2_contingency([scores["i_f"], scores["i_m"]], correction=False).pvalue
    assert abs(found["tests"]["i_m_minus_i_f"]["p_paper"] - p) < 1e-9
    states = pd.DataFrame(found["states"]).T.astype(float).join(codes).dropna(subset="i_f")
    relation = found["correlations"][0]
    assert (relation["score"], relation["pearson"]["n"]) == ("I_F", len(states)) and len(
        states
    ) > 20
    for name, test in [("pearson", stats.pearsonr), ("spearman", stats.spearmanr)]:
        r, p = test(states.i_f, states.median_household_income)
        assert np.allclose([relation[name]["r"], relation[name]["p"]], [r, p], atol=1e-9)
    assert abs(found["shapiro_wilk"]["I_F"]["p"] - stats.shapiro(states.i_f).pvalue) < 1e-5
    print(f"The tests agree with SciPy, over {len(states)} states")


def gitter(folder: Path) -> None:
    """Addresses each message as the manual says, and leaves the rest to the query."""
    rows = [
        row
        for file in sorted((data / "gitter").iterdir())
        for row in csv.reader(file.open(newline=""), delimiter="\t")
    ]
    table = pd.DataFrame(rows, columns="room name time user sender id text".split())
    table = table.drop_duplicates(["room", "id"]).assign(sender=lambda it: it.sender.str.lower())
    writers, links = set(table.sender), []
    for _, room in table.sort_values("time", kind="stable").groupby("room"):
        speaker = previous = None
        for row in room.itertuples():
            if row.sender != speaker:
                speaker, previous = row.sender, speaker
            names = re.findall(r"(?<![A-Za-z0-9_/])@([\w.-]+)", row.text)
            named = {name.lower().rstrip(".-") for name in names} & writers - {row.sender}
            text = re.sub(r"\S*://\S*|[\w.-]*@[\w.-]*", " ", row.text)
            links += [(row.time, row.sender, to, text) for to in named or {previous} - {None}]
    log, people = folder / "gitter.csv", folder / "writers.csv"
    pd.DataFrame(links, columns=["time", "sender", "recipient", "text"]).to_csv(log, index=False)
    genders = np.random.default_rng(4).choice(["female", "male"], len(writers))
    pd.DataFrame({"id": sorted(writers), "gender": genders}).to_csv(people, index=False)
    lists = [folder / "women.txt", folder / "men.txt"]
    for path, words in zip(lists, [logs.WOMEN, logs.MEN], strict=True):
        path.write_text("\n".join(words))
    found = run(data / "gitter", "--people", people, "--no-first-names", "--references", *lists)
    agree(found, by_sql(log, people), "Six Gitter rooms")


def others() -> None:
    college = run(data / "college-msg.txt", "--gap", "fit")
    assert college["messages"] == 59_835 and college["b_f"] is None
    assert abs(college["fit"]["exponent"] - 1.25) < 0.01 and abs(college["gap_hours"] - 2.4) < 0.2
    print(f"CollegeMsg: exponent {college['fit']['exponent']:.2f}, {college['gap_hours']:.2f} h")
    for file in sorted((data / "whatsapp").iterdir()):
        chat = run(file)
        assert chat["messages"] == (42 if file.name.startswith("whatsr") else 7), file
        assert (chat["b_f"] is not None) == ("english" in file.name), file
    print("The five WhatsApp layouts are read")


with tempfile.TemporaryDirectory() as scratch:
    generated(Path(scratch))
    gitter(Path(scratch))
others()
