"""Records scikit-learn's metrics, for metrics_test.cpp."""

from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn import metrics

random = np.random.default_rng(0)
classes = list(range(6))

# Class 3 is never predicted, class 4 is never true, and class 5 is neither.
labels = random.choice(4, 50, p=[0.4, 0.3, 0.2, 0.1])
logits = (random.normal(size=(50, 6)) + np.eye(6)[labels]).astype(np.float32)
logits[:, [3, 5]] -= 9
predicted = logits.argmax(1)
assert set(predicted) == {0, 1, 2, 4} and set(labels) == {0, 1, 2, 3}
recorded = {"logits": logits, "labels": labels}

for prefix, kept in ("", labels >= 0), ("kept.", labels != 1):
    truth = labels[kept]
    recorded[prefix + "accuracy"] = metrics.accuracy_score(truth, predicted[kept])
    recorded[prefix + "top_2"] = metrics.top_k_accuracy_score(truth, logits[kept], labels=classes)
    recorded[prefix + "confusion"] = metrics.confusion_matrix(
        truth, predicted[kept], labels=classes
    )
recorded["binary.confusion"] = metrics.confusion_matrix(labels > 1, predicted > 1)


def scores(truth: np.ndarray, answers: np.ndarray, **options: object) -> tuple:
    return metrics.precision_recall_fscore_support(truth, answers, zero_division=0, **options)[:3]


for average in "micro", "macro", "weighted":
    recorded[average] = scores(labels, predicted, average=average)
recorded["none"] = scores(labels, predicted, labels=classes)
for label in 0, 1:
    recorded[f"binary.{label}"] = scores(
        labels > 1, predicted > 1, average="binary", pos_label=label
    )

# A plain output, one with a large offset, and two constant ones, of which the first is met.
target = random.normal(size=(50, 4)) * [1, 1, 0, 0] + [0, 1e4, 0.1, 0.1]
prediction = target + random.normal(size=(50, 4)) * [0.5, 0.3, 0, 0.1]
recorded["target"], recorded["prediction"] = np.float32(target), np.float32(prediction)
pair = np.float64(recorded["target"]), np.float64(recorded["prediction"])
recorded["r2"] = metrics.r2_score(*pair)
recorded["r2.each"] = metrics.r2_score(*pair, multioutput="raw_values")

arrays = {name: np.array(value) for name, value in recorded.items()}
save_file(
    {name: x.astype(np.float32) if x.dtype.kind == "f" else x for name, x in arrays.items()},
    Path(__file__).parent / "metrics.safetensors",
)
