"""Usage: estimators_test.py FOLDER CLASS

Compares the module of estimators.cpp that was compiled into FOLDER with scikit-learn, which is run
to convergence in f64. The data sets are those that come with it.
"""

import sys
import unittest
import warnings

import numpy as np
from artifact import Artifact, IngotError
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import cluster, datasets, decomposition, linear_model, naive_bayes, neighbors
from sklearn import preprocessing as pre

FOLDER = sys.argv.pop(1)


def close(ours, theirs):
    assert_allclose(ours, theirs, rtol=0, atol=1e-3)


def rounded(x):
    """What both sides see."""
    return np.asarray(x, np.float32).astype(float)


def standardised(x):
    return rounded(pre.scale(x))


def degenerate(x):
    """With a constant column, a repeated one, and one that is a multiple of another."""
    x = x.copy()
    x[:, 0], x[:, 1], x[:, 4] = 3, x[:, 2], -2 * x[:, 3]
    return x


class Estimators(unittest.TestCase):
    def setUp(self):
        self.model = Artifact(FOLDER)

    def call(self, entry, **inputs):
        narrow = {k: v.astype("f4") if v.dtype == float else v for k, v in inputs.items()}
        return self.model.call(entry, narrow)

    def fit(self, name, x, y=None):
        return self.call(f"{name}.fit", x=x, **({} if y is None else {"y": y}))

    def use(self, name, x):
        return self.call(f"{name}.use", x=x)

    def refuses(self, message):
        return self.assertRaisesRegex(IngotError, r"estimators\.cpp:\d+: .*" + message)

    def check_guards(self, names, x, y=None):
        """A refused fit leaves the earlier one in place."""
        spoilt = x.copy()
        spoilt[7, 2] = np.nan
        for name in names:
            with self.subTest(name):
                with self.refuses("not fitted"):
                    self.use(name, x)
                self.fit(name, x, y)
                before = self.use(name, x)["y"]
                with self.refuses("row 7 has a NaN"):
                    self.fit(name, spoilt, y)
                with self.refuses("row 7 has a NaN"):
                    self.use(name, spoilt)
                with self.refuses("no rows"):
                    self.fit(name, x[:0], None if y is None else y[:0])
                assert_array_equal(self.use(name, x)["y"], before)
                self.assertEqual(len(self.use(name, x[:0])["y"]), 0)


class Diabetes(Estimators):
    x, y = datasets.load_diabetes(return_X_y=True)
    x, two = standardised(x), np.stack([y, np.sqrt(y)], 1)

    def check_linear(self, name, theirs, y):
        many = np.tile(self.x + 5, (11, 1)), np.concatenate([y] * 11)  # several blocks of rows
        for x, target in (self.x, y), (degenerate(self.x), y), (self.x[:6], y[:6]), many:
            x, target = rounded(x), rounded(target)
            ours = self.fit(name, x, target)
            theirs.fit(x, target)
            close(self.use(name, x)["y"], theirs.predict(x))
            close(ours["coef"], theirs.coef_)
            close(ours["intercept"], theirs.intercept_)

    def test_linear(self):
        theirs = linear_model.LinearRegression()
        close(self.fit("linear", self.x, self.y)["coef"], theirs.fit(self.x, self.y).coef_)
        if not hasattr(theirs, "tol"):
            # Old releases take rounding errors of collinear columns for data, and miss the minimum.
            theirs = linear_model.Ridge(1e-7, solver="svd")
        self.check_linear("linear", theirs, self.y)

    def test_ridge(self):
        self.check_linear("ridge", linear_model.Ridge(), self.y)

    def test_a_column_in_large_units_hides_no_other(self):
        x = rounded(self.x * np.array([1e7, *[1] * 8, 0.1]))
        close(
            self.fit("ridge", x, self.y)["coef"],
            linear_model.Ridge(solver="svd").fit(x, self.y).coef_,
        )
        close(
            self.fit("linear", x, self.y)["coef"], np.linalg.lstsq(x, self.y - self.y.mean(), 0)[0]
        )

    def test_ridge_without_penalty_or_intercept(self):
        x = degenerate(self.x)
        close(self.fit("bare", x, self.two)["coef"].T, np.linalg.lstsq(x, self.two, 1e-9)[0])

    def test_elastic_net(self):
        self.check_linear("elastic", linear_model.ElasticNet(tol=1e-12, max_iter=10**6), self.y)

    def test_lasso(self):
        theirs = linear_model.Lasso(tol=1e-12, max_iter=10**6).fit(self.x, self.two)
        ours = self.fit("lasso", self.x, self.two)
        close(ours["coef"], theirs.coef_)
        assert_array_equal(ours["coef"] == 0, theirs.coef_ == 0)
        self.assertLess(ours["n_iter"], 10_000)

    def test_neighbours(self):
        theirs = neighbors.KNeighborsRegressor(3, weights="distance", algorithm="kd_tree")
        self.fit("knn", self.x[:300], self.y[:300])
        close(self.use("knn", self.x)["y"], theirs.fit(self.x[:300], self.y[:300]).predict(self.x))
        with self.refuses("cannot find 3 neighbours among 2 rows"):
            self.fit("knn", self.x[:2], self.y[:2])
        with self.refuses("884 rows exceed its capacity of 500"):
            self.fit("knn", np.tile(self.x, (2, 1)), np.tile(self.y, 2))

    def test_guards(self):
        self.check_guards(["linear", "ridge", "elastic", "knn"], self.x, self.y)
        with self.refuses("the target of row 441 is a NaN or an infinity"):
            self.fit("ridge", self.x, np.append(self.y[1:], np.inf))


class Classes:
    """Each case is fitted to two thirds of the rows, and used on all."""

    def variants(self, x):
        kept = np.arange(len(x)) % 3 > 0
        yield x, kept
        yield degenerate(x), kept
        yield x, kept & (self.y != 1)

    def check_classifier(self, name, theirs, data):
        for x, kept in self.variants(data):
            ours = self.fit(name, x[kept], self.y[kept]) | self.use(name, x)
            theirs.fit(x[kept], self.y[kept])
            expected = np.zeros_like(ours["proba"])
            expected[:, theirs.classes_] = theirs.predict_proba(x)
            close(ours["proba"], expected)
            assert_array_equal(ours["y"], theirs.predict(x))
            yield ours, x

    def test_softmax(self):
        theirs = linear_model.LogisticRegression(solver="newton-cg", tol=1e-9, max_iter=1000)
        for ours, _ in self.check_classifier("softmax", theirs, self.x):
            self.assertLess(ours["n_iter"], 30)
            if len(theirs.classes_) > 2:
                close(ours["coef"][theirs.classes_], theirs.coef_)
                close(
                    ours["intercept"][theirs.classes_], theirs.intercept_ - theirs.intercept_.mean()
                )

    def test_gaussian_bayes(self):
        theirs = naive_bayes.GaussianNB()
        for ours, _ in self.check_classifier("gaussian", theirs, self.x):
            assert_allclose(ours["var"][theirs.classes_], theirs.var_, rtol=1e-6)

    def test_neighbours(self):
        theirs = neighbors.KNeighborsClassifier(algorithm="kd_tree")
        for ours, x in self.check_classifier("knn", theirs, self.x):
            close(ours["distances"], theirs.kneighbors(x)[0])

    def test_kmeans(self):
        for x in self.x, degenerate(self.x), rounded(self.x + 1000):
            theirs = cluster.KMeans(self.y.max() + 1, n_init=10, tol=0, random_state=0).fit(x)
            ours = self.fit("kmeans", x) | self.use("kmeans", x)
            self.assertLess(ours["inertia"], 1.01 * theirs.inertia_)
            distances = np.linalg.norm(x[:, None] - ours["cluster_centers"], axis=2)
            close(ours["y"], distances)
            close(distances[np.arange(len(x)), ours["labels"]], distances.min(1))
            assert_allclose(ours["inertia"], np.square(distances.min(1)).sum(), rtol=1e-5)
        with self.refuses(f"cannot find {self.y.max() + 1} clusters in 2 rows"):
            self.fit("kmeans", self.x[:2])
        self.assertEqual(self.fit("kmeans", np.repeat(self.x[:2], 20, 0))["inertia"].round(6), 0)

    def check_pca(self, name, theirs):
        for x in self.x, degenerate(self.x):
            ours = self.fit(name, x) | self.use(name, x)
            projected = theirs.fit_transform(x)
            signs = np.sign((ours["components"] * theirs.components_).sum(1))
            close(ours["components"] * signs[:, None], theirs.components_)
            close(ours["explained_variance"], theirs.explained_variance_)
            close(ours["explained_variance_ratio"], theirs.explained_variance_ratio_)
            close(ours["y"] * signs, projected)
            close(ours["back"], theirs.inverse_transform(projected))

    def test_pca(self):
        self.check_pca("pca", decomposition.PCA(self.y.max() + 1, svd_solver="full"))
        with self.refuses("needs at least .* rows, not 2"):
            self.fit("pca", self.x[:2])


class Wine(Classes, Estimators):
    raw, y = datasets.load_wine(return_X_y=True)
    raw, x = rounded(raw), standardised(raw)

    def test_logistic(self):
        theirs = linear_model.LogisticRegression(C=10, solver="newton-cg", tol=1e-10, max_iter=1000)
        for x in self.x, self.raw:
            ours = self.fit("logistic", x, self.y % 2) | self.use("logistic", x)
            with warnings.catch_warnings(action="ignore"):  # its line search ends at rounding
                theirs.fit(x, self.y % 2)
            close(ours["coef"], theirs.coef_)
            close(ours["decision"], theirs.decision_function(x))
            close(ours["proba"], theirs.predict_proba(x))
        with self.refuses("at least two classes"):
            self.fit("logistic", self.x, 0 * self.y)
        with self.refuses("label 2 is out of range for 2 classes"):
            self.fit("logistic", self.x, self.y)

    def test_logistic_without_a_penalty_ignores_a_constant_column(self):
        x, y = self.x * (np.arange(13) < 2) + 0.1, self.y % 2
        theirs = linear_model.LogisticRegression(C=1e12, tol=1e-10).fit(x[:, :2], y)
        close(self.fit("free", x, y)["coef"], np.pad(theirs.coef_, ((0, 0), (0, 11))))

    def test_distances_in_groups_that_lie_far_apart(self):
        x = self.x.copy()
        x[::2, 0] += 1e4
        x = rounded(x)
        self.fit("knn", x, self.y)
        theirs = neighbors.NearestNeighbors(algorithm="kd_tree").fit(x)
        assert_array_equal(self.use("knn", x)["indices"], theirs.kneighbors(x)[1])
        theirs = cluster.KMeans(3, init=x[:3], n_init=1, tol=1e-4).fit(x)
        assert_allclose(self.call("given.fit", x=x, init=x[:3])["inertia"], theirs.inertia_, 1e-4)
        self.assertLess(self.fit("kmeans", np.full((30, 13), 0.1))["n_iter"], 3)

    def test_centres_of_many_rows_with_a_large_offset(self):
        x = np.zeros((4096, 13))
        x[:, 0], x[:, 1] = 1000.1, np.arange(len(x)) % 3 * 3
        x = rounded(x)
        close(self.call("given.fit", x=x, init=x[:3])["cluster_centers"], x[:3])

    def test_scalers(self):
        x = degenerate(self.raw)
        scalers = {"standard": pre.StandardScaler(), "minmax": pre.MinMaxScaler((-1, 2), clip=True)}
        for name, theirs in scalers.items():
            self.fit(name, x[::2])
            ours, expected = self.use(name, x + 0.25), theirs.fit(x[::2]).transform(x + 0.25)
            close(ours["y"], expected)
            close(ours["back"], theirs.inverse_transform(expected))

    def test_whitening(self):
        self.check_pca("whiten", decomposition.PCA(5, whiten=True, svd_solver="full"))

    def test_kmeans_from_given_centres(self):
        theirs = cluster.KMeans(3, init=self.x[:3], n_init=1).fit(self.x)
        ours = self.call("given.fit", x=self.x, init=self.x[:3])
        close(ours["cluster_centers"], theirs.cluster_centers_)
        self.assertEqual(ours["n_iter"], theirs.n_iter_)
        # Two centres start without any row.
        ours = self.call("given.fit", x=self.x, init=self.x[:3] + np.array([[0], [99], [99]]))
        self.assertLess(ours["inertia"], 1.01 * theirs.inertia_)

    def test_one_hot(self):
        x = np.stack([self.y * 10 - 7, (self.raw[:, 0].astype(int))], 1)
        theirs = pre.OneHotEncoder(handle_unknown="ignore").fit(x)
        strange = x + np.array([0, 1])
        for name in "strict", "lenient":
            self.fit(name, x)
        # The second column has four values, and room for five.
        for name, data in ("strict", x), ("lenient", strange):
            expected = np.pad(theirs.transform(data).toarray(), ((0, 0), (0, 1)))
            assert_array_equal(self.use(name, data)["y"], expected)
        with self.refuses("column 1 has a value that fit did not see"):
            self.use("strict", strange)
        with self.refuses("column 0 has more values than its capacity"):
            self.fit("strict", x[:, ::-1])

    def test_chain_with_a_network(self):
        self.fit("chain", self.raw)
        for _ in range(100):
            ours = self.call("chain.use", x=self.raw, label=self.y)
        close(abs(ours["components"]), abs(decomposition.PCA(2).fit_transform(self.x)))
        self.assertGreater(np.mean(ours["y"] == self.y), 0.95)

    def test_guards(self):
        self.check_guards(["softmax", "gaussian", "knn"], self.x, self.y)
        self.check_guards(["kmeans", "pca", "standard", "minmax"], self.x)


class Digits(Classes, Estimators):
    raw, y = datasets.load_digits(return_X_y=True)
    x = standardised(raw)

    def test_multinomial_bayes(self):
        self.check_guards(["multinomial"], self.raw, self.y)
        theirs = naive_bayes.MultinomialNB()
        self.variants = lambda x: [(x, self.y >= 0), (x, self.y != 1)]
        for ours, _ in self.check_classifier("multinomial", theirs, self.raw):
            close(ours["feature_log_prob"][theirs.classes_], theirs.feature_log_prob_)
        with self.refuses("row 1796 has a negative count"):
            self.fit("multinomial", self.x, self.y)

    def test_neighbours_in_several_tiles(self):
        """The last tile has fewer rows than neighbours, and the offset costs no digits."""
        x = rounded(np.random.default_rng(0).normal(100, 1, (4098, 64)))
        self.fit("knn", x, np.arange(len(x)) % 10)
        distances, indices = neighbors.NearestNeighbors().fit(x).kneighbors(x[-600:])
        ours = self.use("knn", x[-600:])
        close(ours["distances"], distances)
        self.assertGreater(np.mean(ours["indices"] == indices), 0.999)


unittest.main()
