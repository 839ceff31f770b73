"""A sparse logistic regression on word pieces and their pairs, which the online head adds in.

It knows forum slang that the encoder's fixed embeddings do not.
"""

from collections.abc import Sequence

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression


def cues(ids: Sequence[int]) -> set[int]:
    """A piece's id, or a pair's two ids in 32 bits. `ids` has the marks of start and end."""
    pieces = ids[1:-1]
    return {*pieces, *(a << 16 | b for a, b in zip(pieces, pieces[1:], strict=False))}


def fit(tokens: Sequence[Sequence[int]], labels: Sequence[bool]) -> dict[int, float]:
    counter = CountVectorizer(analyzer=cues, min_df=2)
    model = LogisticRegression(C=0.5, l1_ratio=1, solver="liblinear", random_state=0)
    model.fit(counter.fit_transform(tokens), labels)
    weights = zip(counter.get_feature_names_out(), model.coef_[0], strict=True)
    return {int(cue): float(weight) for cue, weight in weights if weight}


def logit(lexicon: dict[int, float], ids: Sequence[int]) -> float:
    return sum(lexicon.get(cue, 0.0) for cue in cues(ids))
