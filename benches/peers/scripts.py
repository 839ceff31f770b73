"""`scripts` beside a plain regular-expression parser in Python.

The peer does less: it knows one layout, and takes gender from first names alone.
"""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from timing import Bench, beside, in_turns_ms

HEADING = re.compile(r"\s*(\d+\w?\.?\s+)?(INT|EXT)\b")
CUE = re.compile(r"\s+([A-Z][A-Z0-9 .'#-]{1,30}?)\s*(\(.*\))?\s*$")
WORD = re.compile(r"[a-z]+")

Speech = tuple[int, str, list[str]]


def lexicon() -> tuple[dict[str, str], dict[str, set[str]]]:
    names: dict[str, str] = {}
    references: dict[str, set[str]] = {"F": set(), "M": set()}
    for line in Path("assets/first-names.tsv").read_text(encoding="utf-8").splitlines():
        name, share, standing = line.split("\t")
        if not 167 < int(share) < 833:
            names[name] = "F" if int(share) > 500 else "M"
            if standing == "name":
                references[names[name]].add(name)
    for line in Path("wordlists/references.csv").read_text(encoding="utf-8").splitlines()[3:]:
        for gender, word in zip("FM", line.split(","), strict=False):
            references[gender].add(word)
    return names, references


def speeches(path: Path) -> list[Speech]:
    found: list[Speech] = []
    scene, is_speaking = 0, False
    for line in path.read_text(encoding="utf-8", errors="replace").splitlines():
        if not line.strip():
            is_speaking = False
        elif HEADING.match(line):
            scene, is_speaking = scene + 1, False
        elif is_speaking:
            found[-1][2].append(line)
        elif cue := CUE.match(line):
            found.append((scene, cue[1], []))
            is_speaking = True
    return found


def score_all(folder: Path) -> list[list[float]]:
    names, references = lexicon()
    scores = []
    for path in sorted(folder.iterdir()):
        dialogues: list[tuple[set[str], set[str]]] = []
        last: tuple[int, str, set[str]] = (-1, "", set())
        is_open = False
        for scene, speaker, lines in speeches(path):
            words = set(WORD.findall(" ".join(lines).lower()))
            if scene != last[0]:
                is_open = False
            elif is_open and speaker in dialogues[-1][0]:
                dialogues[-1][1].update(words)
            elif speaker != last[1]:
                dialogues.append(({last[1], speaker}, last[2] | words))
                is_open = True
            last = (scene, speaker, words)
        free = [
            sum(
                all(names.get(speaker.split()[0].lower()) == own for speaker in pair)
                and words.isdisjoint(references[other])
                for pair, words in dialogues
            )
            for own, other in ("FM", "MF")
        ]
        scores.append([count / max(1, len(dialogues)) for count in free])
    return scores


def rows(bench: Bench) -> Iterator[list[str]]:
    folder = bench.data / "scripts/imsdb"
    ours, theirs = in_turns_ms(
        partial(bench.run, "scripts", "--json", folder), partial(score_all, folder)
    )
    work = f"`scripts`, {len(list(folder.iterdir()))} films"
    yield beside(work, ours, "Regular expressions in Python", theirs)
