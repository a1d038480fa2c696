"""Usage: example_test.py BUILD_FOLDER

Takes the iris data through examples/classifier, as a spreadsheet would save it, and compares the C
program's answers with those of scikit-learn's pipeline.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from numpy.testing import assert_allclose
from sklearn import datasets, decomposition, linear_model, pipeline, preprocessing

BUILD = Path(sys.argv[1])
EXAMPLE = Path(__file__).resolve().parents[2] / "examples/classifier"


def run(*command):
    environment = os.environ | {"INGOT": str(BUILD / "bin/ingot")}
    return subprocess.check_output(list(map(str, command)), text=True, env=environment)


iris = datasets.load_iris()
theirs = pipeline.make_pipeline(
    preprocessing.StandardScaler(),
    decomposition.PCA(),
    linear_model.LogisticRegression(tol=1e-10, max_iter=1000),
).fit(iris.data, iris.target)

with tempfile.TemporaryDirectory(suffix=" données") as scratch:
    table, out = Path(scratch, "my iris.csv"), Path(scratch, "out")
    rows = [["espèce", *iris.feature_names]]
    rows += [[iris.target_names[y], *x] for x, y in zip(iris.data, iris.target, strict=True)]
    table.write_text("".join(",".join(map(str, row)) + "\r\n" for row in rows), "utf-8-sig")
    printed = run(EXAMPLE / "build", table, "espèce", 4, 3, out)
    assert "label 0: setosa\nlabel 1: versicolor\nlabel 2: virginica\n" in printed, printed

    sources = EXAMPLE / "classify.c", out / "classifier.o", BUILD / "lib/libingot_runtime.a"
    run("cc", "-I", out, "-I", BUILD / "include", *sources, "-lm", "-o", out / "classify")
    for x in iris.data[::10]:
        ours = list(map(float, run(out / "classify", *x).split()))
        assert_allclose(ours, theirs.predict_proba([x])[0], rtol=0, atol=1e-3)
