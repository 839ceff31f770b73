"""Print scikit-learn's fits that src/statements/models/tests/references.rs expects."""

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

ROWS, COLUMNS = 60, 4

# Whole-number arithmetic, so that the Rust test makes the same data.
row, column = np.indices((ROWS, COLUMNS))
features = ((row * row * (column + 2) + row * (7 * column + 3)) % 61) / 16 - column
noise = (np.arange(ROWS) * 37 % 11) / 4
labels = features[:, 0] - features[:, 1] + features[:, 2] / 2 + noise > 2

for penalty in (1.0, 0.01):
    logistic = LogisticRegression(C=1 / penalty, solver="newton-cholesky", tol=1e-12)
    logistic.fit(features, labels)
    print(f"penalty {penalty}:", np.append(logistic.coef_, logistic.intercept_).round(5).tolist())

trees = GradientBoostingClassifier(random_state=0).fit(features, labels)
print("boosted trees, first logits:", trees.decision_function(features[:6]).round(4).tolist())
