"""Stage 2: go on fine-tuning, with wording that EDOS lacks. The workplace set is not used yet.

Usage: broaden.py STATEMENTS_DIR WORK_DIR WORDNET_DIR
"""

import json
import random
import sys
from dataclasses import replace
from pathlib import Path

import corpus
import torch
import written
from adapt import report, without_most_easy
from corpus import Example
from descent import Descent
from network import ONLINE, WORKPLACE, Network

RATE = 7e-5


def in_company(examples: list[Example], count: int, chance: random.Random) -> list[Example]:
    """A sentence keeps its label beside harmless ones."""
    harmless = [e.text for e in examples if not e.workplace]
    result = []
    for example in chance.sample(examples, count):
        parts = [example.text, *chance.sample(harmless, chance.randint(1, 3))]
        chance.shuffle(parts)
        result.append(replace(example, text=" ".join(parts)))
    return result


def main(data: Path, work: Path, wordnet: Path) -> None:
    torch.set_num_threads(1)
    network = Network.load(work / "adapted.pt")
    for parameter in network.heads.parameters():
        parameter.data[WORKPLACE] = parameter.data[ONLINE]
    descent = Descent(network, frozen=2, seed=2)
    chance = descent.random
    scores = json.loads((work / "scores.json").read_text())
    posts = without_most_easy(corpus.edos(data, "train"), scores, chance) + corpus.guest(data)
    sentences = written.sentences("train", chance) + written.sentences("train", chance)
    examples = [replace(e, workplace=e.online) for e in posts] + sentences
    examples += in_company(sentences, 400, chance) + written.wordnet(wordnet, 600, chance)
    (work / "broadened-on.json").write_text(json.dumps([e.text for e in examples]))
    descent.epoch(examples, lambda done: RATE * min(done / 0.04, 1 - done / 2))
    torch.save(network.state_dict(), work / "broadened.pt")
    report(network, corpus.edos(data, "tuning"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
