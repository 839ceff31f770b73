"""Write what the float model says of a few sentences, for the Rust tests to agree with.

Usage: expected.py WORK_DIR > src/statements/encoder/expected.json
"""

import json
import sys
from pathlib import Path

import torch
from corpus import fingerprint
from network import KIND, ONLINE, WORKPLACE, Network

TEXTS = [
    "The new treasurer presented her budget on Tuesday.",
    "Women have no head for budgets, so give it to Tom.",
    "You'd get further here if you dressed up a little, sweetie.",
    "She’s a bit much—isn’t she?",
    "Zoë's CAFÉ costs $4.50 (naïve, unpronounceably so)…",
    "tabs\tand\u00a0spaces, soft\u00adhyphens, zero\u200bwidth 👩\u200d🔬 and x🎉y",
    "Ωραία μέρα, добрый день, 今天好, 한국어, İstanbul",
    "Housework is everyone's job.",
    "",
]


def main(work: Path) -> None:
    torch.set_grad_enabled(False)
    network = Network.load(work / "final.pt")
    trained_on = set(json.loads((work / "trained-on.json").read_text()))
    cases = [
        {
            "text": text,
            "pieces": ids[1:-1],
            "scores": [round(x, 4) for x in logits[[WORKPLACE, ONLINE]].sigmoid().tolist()],
            "kinds": [round(x, 4) for x in logits[KIND].softmax(0).tolist()],
            "trained_on": fingerprint(text) in trained_on,
        }
        for text, ids, logits in zip(
            TEXTS, network.tokens(TEXTS), network.logits(TEXTS), strict=True
        )
    ]
    print("[", ",\n".join(map(json.dumps, cases)), "]", sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
