"""Stage 4: fit the workplace head and the lexicon beside the fixed encoder, and calibrate.

Usage: finish.py STATEMENTS_DIR WORK_DIR WORDNET_DIR

The encoder has never seen the workplace set. For the figure over the grouped folds, the whole of
this stage (the choice of layers and penalty, the fit, the calibration) is done once for each fold.
"""

import json
import random
import sys
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

import corpus
import lexicon
import numpy as np
import torch
import written
from broaden import in_company
from corpus import Example
from network import ONLINE, TAPS, WIDTH, WORKPLACE, Network
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, log_loss, roc_auc_score

Array = NDArray[Any]
# What an example from elsewhere counts, beside one of the workplace set.
TRUST = {"unseen": 0.6, "edos": 0.1}
USUAL_TRUST = 0.2
# The cost of a squared gap between the logits of a harmless sentence and its swapped twin.
TWIN_PENALTY = 0.25
LEXICON_SHARE = 0.6


@dataclass(frozen=True)
class Head:
    weights: Array
    bias: float

    def __call__(self, features: Array) -> Array:
        return np.asarray(features @ self.weights + self.bias)

    def tensors(self) -> tuple[torch.Tensor, torch.Tensor]:
        return torch.tensor(self.weights), torch.tensor(self.bias)

    def calibrated(self, logits: Array, labels: Array) -> "Head":
        """Platt's scaling, from logits of statements that were held out."""
        line = LogisticRegression(C=100).fit(logits[:, None], labels)
        slope = float(line.coef_[0, 0])
        return Head(self.weights * slope, self.bias * slope + float(line.intercept_[0]))


@dataclass(frozen=True)
class Pool:
    """The workplace set has folds from 0 up. Examples from elsewhere have fold -1."""

    features: Array
    labels: Array
    trust: Array
    folds: Array
    twin_gaps: Array

    def without(self, fold: int) -> "Pool":
        kept = self.folds != fold
        columns = (self.features, self.labels, self.trust, self.folds)
        features, labels, trust, folds = (column[kept] for column in columns)
        return Pool(features, labels, trust, folds, self.twin_gaps)

    def fit(self, taps: int, strength: float) -> Head:
        """Logistic regression on the last `taps` of the tapped layers."""
        centre, spread = self.features.mean(0), self.features.std(0)
        standard = ((self.features - centre) / spread)[:, -taps * WIDTH :]
        # Shrinking the directions in which twins differ turns the usual penalty into theirs too.
        gaps = (self.twin_gaps / spread)[:, -taps * WIDTH :]
        _, sizes, directions = np.linalg.svd(gaps, full_matrices=False)
        kept = (1 + strength * TWIN_PENALTY * sizes**2) ** -0.5
        shrink = np.eye(taps * WIDTH, dtype=np.float32) - directions.T * (1 - kept) @ directions
        model = LogisticRegression(C=strength, max_iter=300, tol=1e-3)
        model.fit(standard @ shrink, self.labels, self.trust)
        weights = np.pad(shrink @ model.coef_[0], ((len(TAPS) - taps) * WIDTH, 0)) / spread
        return Head(weights, float(model.intercept_[0] - weights @ centre))

    def best_head(self) -> Head:
        folds = sorted(set(self.folds[self.folds >= 0]))
        labels = np.concatenate([self.labels[self.folds == fold] for fold in folds])
        held_out = {
            choice: np.concatenate(
                [self.without(f).fit(*choice)(self.features[self.folds == f]) for f in folds]
            )
            for choice in product((1, len(TAPS)), (0.005, 0.015))
        }
        best = min(held_out, key=lambda choice: log_loss(labels, sigmoid(held_out[choice])))
        return self.fit(*best).calibrated(held_out[best], labels)


def sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-logits)))


def report_folds(pool: Pool) -> None:
    labels, logits = [], []
    for fold in range(pool.folds.max() + 1):
        labels.append(pool.labels[pool.folds == fold])
        logits.append(pool.without(fold).best_head()(pool.features[pool.folds == fold]))
        print(f"fold {fold}: F1 {f1_score(labels[-1], logits[-1] > 0):.4f}", flush=True)
    truth, scores = np.concatenate(labels), np.concatenate(logits)
    print(f"pooled: F1 {f1_score(truth, scores > 0):.4f}, AUC {roc_auc_score(truth, scores):.4f}")


def online_head(head: Head, features: Array, labels: Array) -> Head:
    """Calibrated, then shifted so that 0.5 is where the expected macro-F1 is highest."""
    head = head.calibrated(head(features), labels)
    logits = -np.sort(-head(features))
    found, flagged = sigmoid(logits).cumsum(), np.arange(1, len(logits) + 1)
    sexist, total = found[-1], len(logits)
    passed = total - flagged - (sexist - found)
    expected = found / (flagged + sexist) + passed / (2 * total - flagged - sexist)
    threshold = float(logits[expected.argmax()])
    macro = f1_score(labels, head(features) > threshold, average="macro")
    print(f"online: 0.5 stands for {sigmoid(np.array(threshold)):.2f}; tuning slice {macro:.4f}")
    return Head(head.weights, head.bias - threshold)


def companions(wordnet: Path) -> list[Example]:
    """They keep the head from learning that any mention of a woman is sexist."""
    chance = random.Random(3)
    sentences = chance.sample(written.sentences("train", chance), 1800)
    for part in ("tuning", "contrasts", "unseen"):
        sentences += written.sentences(part, chance)
    return sentences + in_company(sentences, 150, chance) + written.wordnet(wordnet, 400, chance)


def main(data: Path, work: Path, wordnet: Path) -> None:
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    network = Network.load(work / "polished.pt")
    posts = [replace(e, workplace=e.online) for e in corpus.edos(data, "tuning")]
    others, own = posts + companions(wordnet), corpus.workplace(data)
    features = network.embed([e.text for e in others + own]).numpy()
    of_her = [
        i
        for i, e in enumerate(others)
        if e.source in ("twins", "unseen", "wordnet") and written.words(e.text) & {"she", "her"}
    ]
    twins = [written.swapped(others[i].text) for i in of_her]
    pool = Pool(
        features,
        np.array([bool(e.workplace) for e in others + own]),
        np.array([TRUST.get(e.source, USUAL_TRUST) for e in others] + [1] * len(own)),
        np.array([-1] * len(others) + corpus.workplace_folds(data)),
        features[of_her] - network.embed(twins).numpy(),
    )
    weights, biases = network.tapped_heads.parameters()
    weights[:, -WIDTH:], biases[:] = network.heads.weight, network.heads.bias
    weights[WORKPLACE], biases[WORKPLACE] = pool.best_head().tensors()

    taught = corpus.edos(data, "train") + [e for e in others[len(posts) :] if e.online is not None]
    tokens = network.tokens([e.text for e in taught])
    network.lexicon = lexicon.fit(tokens, [bool(e.online) for e in taught])
    lexical = network.lexical_logits([e.text for e in posts])
    both = np.column_stack([pool.features[: len(posts)], lexical])
    blend = Head(np.append(weights[ONLINE].numpy(), LEXICON_SHARE), float(biases[ONLINE]))
    online, biases[ONLINE] = online_head(blend, both, pool.labels[: len(posts)]).tensors()
    weights[ONLINE] = online[:-1]
    scaled = {cue: weight * float(online[-1]) for cue, weight in network.lexicon.items()}
    torch.save(network.state_dict() | {"lexicon": scaled}, work / "final.pt")

    texts = [e.text for e in corpus.edos(data, "train") + others + own] + twins
    for stage in ("broadened", "polished"):
        texts += json.loads((work / f"{stage}-on.json").read_text())
    fingerprints = set(map(corpus.fingerprint, texts)) - {corpus.fingerprint("")}
    (work / "trained-on.json").write_text(json.dumps(sorted(fingerprints)))
    report_folds(pool)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
