"""Every command on inputs of three sizes, to show whether time grows faster than the job."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from timing import Bench, Command, duration, once_ms, output

UNSEEN = ", vectors never seen"


def commands(inputs: Path, scratch: Path) -> dict[str, Command]:
    vectors: Command = ["--vectors", inputs / "vectors.vec"]
    targets, statements = inputs / "targets.csv", inputs / "statements.csv"
    study: Command = ["--targets", targets, *vectors]
    lists: Command = [item for part in "xyab" for item in (f"--{part}", inputs / f"{part}.txt")]
    log = inputs / "log" if (inputs / "log").exists() else inputs / "log.csv"
    project, review = inputs / "project.ron", scratch / "study.slantreview"
    train: Command = ["train", statements, *vectors]
    return {
        f"`similarity`{UNSEEN}": ["similarity", *study],
        "`similarity`": ["similarity", *study],
        f"`word`{UNSEEN}": ["word", "nurse", *vectors],
        "`word`": ["word", "nurse", *vectors],
        "`vectors info`": ["vectors", "info", inputs / "vectors.vec"],
        "`robustness`": ["robustness", *study],
        "`weat`": ["weat", *lists, *vectors],
        "`grid`, every measure": ["grid", *study],
        "`groups`": ["groups", *study, "--groups", "women", "men", inputs / "a.txt"],
        "`debias`": ["debias", *study],
        "`debias --method inlp`": ["debias", "--method", "inlp", *study],
        "`suggest`": ["suggest", targets, *vectors],
        "`raters`": ["raters", inputs / "ratings.csv", "--bipolar"],
        "`associations`": ["associations", inputs / "associations.csv", *vectors],
        "`scripts`": ["scripts", inputs / "scripts"],
        "`messages`": ["messages", log, "--people", inputs / "people.csv"],
        "`classify`": ["classify", statements],
        "`train`, V1a and V1b, evaluated": [*train, "--model", "V1a,V1b"],
        "`train`, V4b, three epochs": [
            *train,
            *("--model", "V4b", "--epochs", "3", "--no-evaluation", "--out", scratch / "model"),
        ],
        "`run`, the study of concepts": ["run", project, "--out", scratch / "report"],
        "`review make`": ["review", "make", project, "--out", review],
        "`review check`": ["review", "check", review],
    }


def timed(bench: Bench, name: str, command: Command) -> tuple[float, int]:
    """The median of five runs, or of fewer once they have taken 5 s, and the most memory in MB."""
    memory = bench.scratch / "memory"
    times: list[float] = []
    while len(times) < 5 and sum(times) < 5000:
        if UNSEEN in name:
            bench.forget_vectors()
        if "--out" in command:
            output("rm", "-rf", command[command.index("--out") + 1])
        times.append(once_ms(lambda: output("time", "-f%M", "-o", memory, bench.program, *command)))
    return statistics.median(times), int(memory.read_text()) * 1024 // 10**6


def rows(bench: Bench) -> Iterator[list[str]]:
    columns = []
    for size in ("small", "usual", "tenfold"):
        own = commands(bench.inputs / size, bench.scratch)
        columns.append({name: timed(bench, name, command) for name, command in own.items()})
    for name, (_, memory_mb) in columns[-1].items():
        yield [name, *(duration(column[name][0]) for column in columns), f"{memory_mb:,} MB"]
