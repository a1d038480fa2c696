"""Estimators against scikit-learn. Both sides are called from Python."""

import functools
import gzip
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import sklearn
from sklearn import cluster, datasets, decomposition, linear_model, neighbors, preprocessing
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from harness import inference, timing, toolchain
from harness.case import Case, Contest, Side, aligned, expect_close, unwritten
from harness.results import Figure
from harness.runtime import Array, Model

_SOURCE = toolchain.MODELS / "classic.cpp"
_QUERIES = 1000


@functools.cache
def _fashion(part: str) -> tuple[Array, Array]:
    folder = Path(os.environ.get("FASHION_MNIST_DIR", "/usr/share/datasets/fashion-mnist"))

    def read(kind: str, header: int) -> Array:
        stored = gzip.decompress((folder / f"{part}-{kind}-ubyte.gz").read_bytes())
        return np.frombuffer(stored, np.uint8, offset=header)

    images = read("images-idx3", 16).reshape(-1, 784) / np.float32(255)
    return aligned(images), aligned(read("labels-idx1", 8).astype(np.int32))


def _pipeline(model: Model) -> Contest:
    digits = datasets.load_digits()
    x, labels = aligned(digits.data.astype(np.float32)), aligned(digits.target.astype(np.int32))
    model.bind("fit", [x, labels], [])()
    logistic = linear_model.LogisticRegression(solver="newton-cg", tol=1e-8)
    theirs = make_pipeline(preprocessing.StandardScaler(), decomposition.PCA(32), logistic)
    theirs.fit(digits.data, labels)
    row, probs = aligned(x[5:6]), unwritten((1, 10))
    ingot = Side(model.bind("predict", [row], [probs]))

    def verify() -> None:
        ingot.step()
        expect_close("the probabilities", probs, theirs.predict_proba(row), 1e-3)

    return Contest(ingot, Side(lambda: theirs.predict_proba(row)), verify)


def _kmeans(clusters: int, model: Model) -> Contest:
    x, _ = _fashion("train")
    init, inertia, iterations = aligned(x[:clusters]), unwritten(()), unwritten(())
    ingot = Side(model.bind("fit", [x, init], [inertia, iterations]))
    peers = {
        name: cluster.KMeans(clusters, init=init, max_iter=20, copy_x=False, algorithm=name)
        for name in ("lloyd", "elkan")
    }
    own = x.copy()  # it centres them in place
    sides = {name: Side(functools.partial(peer.fit, own)) for name, peer in peers.items()}
    setting, peer = timing.fastest(sides)

    def verify() -> None:
        ingot.step()
        expect_close("the inertia", inertia, peers[setting].inertia_, 1e-3)
        expect_close("the iterations", iterations, peers[setting].n_iter_, 0)

    return Contest(ingot, peer, verify, setting)


def _neighbors(model: Model) -> Contest:
    known, queries = _fashion("train"), aligned(_fashion("t10k")[0][:_QUERIES])
    model.bind("fit", known, [])()
    probs = unwritten((_QUERIES, 10))
    ingot = Side(model.bind("predict", [queries], [probs]))
    theirs = neighbors.KNeighborsClassifier(algorithm="brute").fit(*known)

    def predict(chunk: int) -> Array:
        with sklearn.config_context(pairwise_dist_chunk_size=chunk):
            return np.asarray(theirs.predict_proba(queries))

    sides = {f"chunks of {n}": Side(functools.partial(predict, n)) for n in (256, 1024)}
    setting, peer = timing.fastest(sides)

    def verify() -> None:
        ingot.step()
        # Rounding may swap the fifth and the sixth neighbour of a query or two.
        expect_close("the probabilities", probs, predict(256), 2e-2)

    return Contest(ingot, peer, verify, setting)


@dataclass(frozen=True)
class Estimator:
    name: str
    goal: float
    flags: tuple[str, ...]
    prepare: Callable[[Model], Contest]
    peer: str = "scikit-learn"
    flops: None = None

    def compile(self, folder: Path) -> float:
        return toolchain.compile_model(_SOURCE, folder, flags=self.flags)

    @contextmanager
    def contest(self, folder: Path, threads: int) -> Iterator[Contest]:
        unchecked = sklearn.config_context(assume_finite=True, skip_parameter_validation=True)
        with threadpool_limits(threads), unchecked, inference.load(folder, threads) as model:
            yield self.prepare(model)


def _neighbors_workspace(scratch: Path) -> Figure:
    toolchain.compile_model(_SOURCE, scratch, flags=("--module", "neighbors", "--entry", "predict"))
    summary = json.loads(toolchain.run(toolchain.INGOT_RUN, "inspect", scratch, "--json"))
    size, matrix = summary["context_bytes"], 4 * 60_000**2
    goal = f"under 1% of their distances' {matrix / 1e9:.1f} GB"
    return Figure(size, f"{size / 1e6:.1f} MB", goal, size < matrix / 100)


CASES: list[Case] = [
    Estimator("scaler, PCA and logistic, one row", 50, ("--module", "pipeline"), _pipeline),
    *(
        Estimator(
            f"k-means, {k} clusters",
            1.0,
            ("--module", "kmeans", f"-DCLUSTERS={k}"),
            functools.partial(_kmeans, k),
        )
        for k in (10, 100)
    ),
    Estimator(f"5-NN, {_QUERIES} queries", 1.0, ("--module", "neighbors"), _neighbors),
]
FIGURES: dict[str, Callable[[Path], Figure]] = {
    "k-NN's workspace for 60,000 queries among 60,000 rows": _neighbors_workspace
}
