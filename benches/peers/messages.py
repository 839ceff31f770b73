"""`messages` beside DuckDB."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import duckdb
from generated.logs import MEN, WOMEN
from timing import Bench, beside, in_turns_ms

GAP_SECONDS = 9.1 * 3600


def by_sql(log: Path, table: Path, gap_seconds: float = GAP_SECONDS) -> dict[str, float]:
    """The scores, by a query that shares nothing with Slantscope."""
    query = rf"""
        WITH said AS (
            SELECT least(sender, recipient) AS a, greatest(sender, recipient) AS b,
                sender < recipient AS by_a, epoch(time) AS t,
                regexp_matches(text, '(?i)\b({"|".join(WOMEN)})\b') AS f,
                regexp_matches(text, '(?i)\b({"|".join(MEN)})\b') AS m
            FROM read_csv($log) WHERE sender <> recipient),
        marked AS (
            SELECT *, (t - lag(t) OVER (PARTITION BY a, b ORDER BY t) > $gap)::INT AS opens
            FROM said),
        numbered AS (
            SELECT *, coalesce(sum(opens) OVER (PARTITION BY a, b ORDER BY t), 0) AS run
            FROM marked),
        talks AS (
            SELECT a, b, bool_or(f) AS f, bool_or(m) AS m FROM numbered
            GROUP BY a, b, run HAVING bool_or(by_a) AND NOT bool_and(by_a)),
        gendered AS (
            SELECT f, m, (p.gender = 'female')::INT + (q.gender = 'female')::INT AS women,
                (p.gender = 'male')::INT + (q.gender = 'male')::INT AS men
            FROM talks JOIN read_csv($people) p ON p.id = a JOIN read_csv($people) q ON q.id = b)
        SELECT count(*),
            avg((women = 2 AND NOT m)::INT), avg((men = 2 AND NOT f)::INT),
            avg(men) FILTER (women > 0), avg((men = 2)::INT) FILTER (men > 0),
            avg((NOT m)::INT) FILTER (women = 2), avg((NOT f)::INT) FILTER (men = 2)
        FROM gendered"""
    with duckdb.connect() as database:
        database.execute("SET enable_progress_bar = false")
        values = {"log": str(log), "people": str(table), "gap": gap_seconds}
        row = database.execute(query, values).fetchall()[0]
    return dict(zip(["dialogues", "b_f", "b_m", "x_f", "x_m", "i_f", "i_m"], row, strict=True))


def rows(bench: Bench) -> Iterator[list[str]]:
    log, people = bench.usual / "log.csv", bench.usual / "people.csv"
    command = partial(bench.run, "messages", log, "--people", people, "--gap", "9.1h", "--json")
    found, expected = json.loads(command()), by_sql(log, people)
    assert all(abs(found[key] - value) < 1e-12 for key, value in expected.items())
    ours, theirs = in_turns_ms(command, partial(by_sql, log, people))
    work = f"`messages`, 4 million shuffled messages in {log.stat().st_size / 1e6:.0f} MB of CSV"
    yield beside(work, ours, "DuckDB, the same scores", theirs)
