"""Stage 3: a short last round on close pairs and all patterns.

Usage: polish.py STATEMENTS_DIR WORK_DIR WORDNET_DIR
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

import corpus
import torch
import written
from adapt import report, without_most_easy
from broaden import in_company
from descent import Descent
from network import Network

RATE = 5e-5


def main(data: Path, work: Path, wordnet: Path) -> None:
    torch.set_num_threads(1)
    network = Network.load(work / "broadened.pt")
    descent = Descent(network, frozen=2, seed=3)
    chance = descent.random
    scores = json.loads((work / "scores.json").read_text())
    posts = chance.sample(without_most_easy(corpus.edos(data, "train"), scores, chance), 2600)
    # A fourth look at the bare labels overfits, so they are softened with the earlier scores.
    soft = [(float(bool(e.online)) + scores[e.text]) / 2 for e in posts]
    sentences = written.sentences("train", chance)
    for _ in range(3):
        sentences += written.sentences("tuning", chance) + written.sentences("contrasts", chance)
    examples = [replace(e, online=y, workplace=y) for e, y in zip(posts, soft, strict=True)]
    examples += (
        sentences + in_company(sentences, 200, chance) + written.wordnet(wordnet, 200, chance)
    )
    (work / "polished-on.json").write_text(json.dumps([e.text for e in examples]))
    descent.epoch(examples, lambda done: RATE * min(done / 0.06, 1 - done))
    # Going a third of the way back to the first stage's weights undoes some overfitting.
    adapted = Network.load(work / "adapted.pt").state_dict()
    for name, weights in network.state_dict().items():
        weights.lerp_(adapted[name], 1 / 3)
    torch.save(network.state_dict(), work / "polished.pt")
    report(network, corpus.edos(data, "tuning"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
