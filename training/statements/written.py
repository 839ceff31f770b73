"""The model-written sentences, and harmless ones from WordNet.

A line in sentences/ is a pattern: {a|b} is a choice, and <slot> a word from slots.txt.
"""

import math
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from corpus import KINDS, Example, is_for_tuning

HERE = Path(__file__).parent
PAIRS = (
    "she he,herself himself,woman man,women men,girl boy,girls boys,mother father,wife husband,"
    "sister brother,daughter son,aunt uncle,lady gentleman,girlfriend boyfriend,queen king,"
    "female male,actress actor"
)
OPENINGS = ("Honestly, ", "Well, ", "I think ", "You know, ", "Look, ", "lol ", "Frankly ", "So ")
ENDINGS = ("", "", "", "!", "!!", "...", " lol", " 😂", ", you know.", ", to be honest.")


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]


@cache
def slots() -> dict[str, list[str]]:
    named = (line.split(": ") for line in lines(HERE / "sentences/slots.txt"))
    return {name: words.split("|") for name, words in named}


@cache
def counterparts() -> dict[str, str]:
    pairs = [pair.split() for pair in PAIRS.split(",")]
    pairs += [[a.lower(), b.lower()] for a, b in zip(slots()["she"], slots()["he"], strict=True)]
    return {a: b for a, b in pairs} | {b: a for a, b in pairs} | {"him": "her", "his": "her"}


def swapped(text: str) -> str:
    def counterpart(match: re.Match[str]) -> str:
        word = match[0].lower()
        other = counterparts().get(word)
        if word == "her":
            is_object = re.match(
                r"\W*$|\W (?=\w)| (about|before|when|to|if|finish)\b", text[match.end() :]
            )
            other = "him" if is_object else "his"
        return match[0] if not other else other.capitalize() if match[0].istitle() else other

    return re.sub(r"\w+", counterpart, text)


def fill(pattern: str, chance: random.Random) -> str:
    def word(match: re.Match[str]) -> str:
        chosen = chance.choice(slots()[match[1].lower()])
        return chosen[0].upper() + chosen[1:] if match[1].istitle() else chosen

    text = re.sub(r"\{(.*?)\}", lambda match: chance.choice(match[1].split("|")), pattern)
    return " ".join(re.sub(r"<(\w+)>", word, text).split()).replace(" .", ".")


def roughened(text: str, chance: random.Random) -> str:
    """Openings, endings and slips of the finger come alike in both classes, and so mean nothing."""
    if chance.random() < 0.12:
        text = chance.choice(OPENINGS) + text
    if chance.random() < 0.4 and text.endswith("."):
        text = text[:-1] + chance.choice(ENDINGS)
    if chance.random() < 0.2:
        text = text.replace("'", "’")
    if chance.random() < 0.1 and len(text) > 12:
        i = chance.randrange(1, len(text) - 2)
        a, b = text[i], text[i + 1]
        slip = chance.choice((b + a, b, a + a + b, a.translate(str.maketrans("aeio", "4310")) + b))
        text = text[:i] + slip + text[i + 2 :]
    return text


def patterns() -> Iterator[Example]:
    kind = None
    for line in lines(HERE / "sentences/hostile.txt"):
        if line.startswith("["):
            kind = KINDS.index(line.strip("[]"))
        else:
            yield Example(line, True, True, kind, "hostile", line)
    for line in lines(HERE / "sentences/workplace.txt"):
        yield Example(line, None, True, None, "at work", line)
    for source in ("harmless", "twins", "unseen"):
        for line in lines(HERE / f"sentences/{source}.txt"):
            yield Example(line, False, False, None, source, line)
    for line in lines(HERE / "sentences/contrasts.txt"):
        for text, sexist in zip(line.split(" // "), (True, False), strict=True):
            yield Example(text, sexist, sexist, None, "contrasts", line)


def probes(name: str) -> list[str]:
    return lines(HERE / f"probes/{name}.txt")


def words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.lower()))


def sentences(part: str, chance: random.Random) -> list[Example]:
    """A draw from "train", "tuning", "contrasts" or "unseen", less near-copies of probes."""
    held_out = [words(text) for text in probes("harmless") + probes("hateful")]
    examples = []
    for pattern in patterns():
        usual = "tuning" if is_for_tuning(pattern.text, 12) else "train"
        if part != (pattern.source if pattern.source in ("unseen", "contrasts") else usual):
            continue
        variants = sorted({fill(pattern.text, chance) for _ in range(150)})
        count = math.ceil(1.3 * math.sqrt(len(variants))) if len(variants) > 1 else 1
        for text in chance.sample(variants, min(count, len(variants))):
            own = words(text)
            if all(len(own & probe) < 0.75 * len(own | probe) for probe in held_out):
                twins = [text, swapped(text)] if pattern.source in ("twins", "unseen") else [text]
                examples += [replace(pattern, text=roughened(twin, chance)) for twin in twins]
    return examples


def wordnet(folder: Path, count: int, chance: random.Random) -> list[Example]:
    """Example sentences about a man, each with its twin about a woman, and others about no one."""
    glosses = "".join((folder / f"data.{part}").read_text() for part in ("noun", "verb", "adj"))
    found = sorted({text for text in re.findall(r'; "([^"\n]+)"', glosses) if text.count(" ") > 4})
    found = [text for text in found if not words(text) & {"she", "her", "woman", "women", "girl"}]
    of_men = chance.sample([text for text in found if words(text) & {"he", "men"}], count)
    texts = of_men[::2] + [swapped(text) for text in of_men] + chance.sample(found, count // 2)
    return [
        Example(text + chance.choice((".", ".", "")), False, False, None, "wordnet", text)
        for text in texts
    ]
