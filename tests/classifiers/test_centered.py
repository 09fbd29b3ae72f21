import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from flipteach.classifiers._flip.engine.centered import CenteredRows, class_sums, scores

pytestmark = pytest.mark.parametrize(
    "convert", [np.asarray, np.asfortranarray, sparse.csr_array]
)
# Enough rows for two blocks.
N = 100_003


def table(origin, dtype=np.float64):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(N, 6)) * (rng.random((N, 6)) < 0.4)
    X[:, :2] += origin
    return X.astype(dtype), rng


@pytest.mark.parametrize(
    ("origin", "dtype", "error"),
    [(3, np.float64, 1e-10), (1e9, np.float64, 1e-10), (1e5, np.float32, 1e-4)],
)
def test_products_match_those_of_a_shifted_copy(convert, origin, dtype, error):
    X, rng = table(origin, dtype)
    center, vectors = X.mean(axis=0, dtype=float), rng.normal(size=(2, 6))
    shifted = X - center
    rows = CenteredRows(convert(X), center, np.full(N, 1 / N))
    lengths = np.linalg.norm(shifted, axis=1)
    assert_allclose(rows.squared_norms, lengths**2, atol=error)
    assert rows.radius == pytest.approx(np.prod(lengths ** (1 / N)), abs=error)
    assert_allclose(rows.project(vectors[0]), shifted @ vectors[0], atol=error)

    sums, totals = rows.sweep(vectors, lambda _, p: (np.cos(p), np.abs(p).sum(axis=1)))
    products = vectors @ shifted.T
    assert_allclose(np.divide(sums, N), np.cos(products) @ shifted / N, atol=error)
    assert_allclose(totals[:2] / N, np.cos(products).mean(axis=1), atol=error)
    assert_allclose(totals[2:] / N, np.abs(products).mean(axis=1), atol=error)


def test_second_moments_follow_their_definition(convert):
    X, rng = table(3)
    X[:, 5] = 12345.678
    weights, direction = rng.dirichlet(np.ones(N)), np.full(6, 6**-0.5)
    rows = CenteredRows(convert(X), weights @ X, weights)
    shifted = X - weights @ X
    units = shifted / np.maximum(np.linalg.norm(shifted, axis=1), rows.radius)[:, None]
    shares, along = rows.second_moments(direction)
    assert_allclose(shares[:5], weights @ units[:, :5] ** 2)
    assert shares[5] == 0
    assert along == pytest.approx(weights @ (units @ direction) ** 2)


def test_a_rare_feature_is_not_lost_to_sampling(convert):
    X = np.zeros((10**6, 3))
    X[::2, 0] = X[7, 1] = 1
    rows = CenteredRows(convert(X), np.zeros(3), np.full(10**6, 1e-6))
    assert_allclose(rows.second_moments(np.eye(3)[0])[0], [0.5, 1e-6, 0])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_sums_and_scores_have_double_precision(convert, dtype):
    X, rng = table(1e5, dtype)
    members = np.eye(2)[:, rng.integers(0, 2, N)] * rng.random(N).round(1)
    normals, exact = rng.normal(size=(3, 6)), X.astype(float)
    assert_allclose(class_sums(convert(X), members), members @ exact, rtol=1e-12)
    assert_allclose(scores(convert(X), normals), exact @ normals.T, rtol=1e-12)


def test_unsorted_and_repeated_entries_count_as_their_sums(convert):
    X, rng = table(3)
    halves = sparse.csr_array(convert(X[:, ::-1] / 2))
    parts = halves.data.repeat(2), 5 - halves.indices.repeat(2), 2 * halves.indptr
    center = rng.normal(size=6)
    rows = CenteredRows(sparse.csr_array(parts, X.shape), center, np.full(N, 1 / N))
    assert_allclose(rows.squared_norms, np.sum((X - center) ** 2, axis=1))
