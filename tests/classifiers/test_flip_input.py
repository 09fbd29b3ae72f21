"""The input that only the flip classifiers take, and how little memory they use."""

import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.exceptions import NotFittedError
from sklearn.utils.estimator_checks import check_estimator

from flipteach import FlipClassifier, FlipClassifierCV

RNG = np.random.default_rng(0)
Y = np.resize([0, 1, 1], 120)
# Small whole numbers, half of them 0, which every format holds exactly.
X = RNG.poisson(np.where(Y[:, None], [2, 1, 0.3, 0.5], [0.2, 0.3, 2, 0.5])) * 1.0


@pytest.fixture(params=["fixed", "cv"])
def model(request):
    return FlipClassifier() if request.param == "fixed" else FlipClassifierCV(3, cv=3)


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "estimator",
    [FlipClassifier(), FlipClassifierCV([5, 30], cv=2)],
    ids=["fixed", "cv"],
)
def test_passes_the_checks_of_scikit_learn(estimator):
    results = check_estimator(estimator, on_skip=None)
    skipped = {each["check_name"] for each in results if each["status"] != "passed"}
    # That one concerns the array API, which has to be switched on at import.
    assert skipped <= {"check_array_api_input"}


@pytest.mark.parametrize("n_classes", [2, 3])
def test_sparse_equals_dense_on_wide_word_counts(n_classes):
    y = np.arange(240) % n_classes
    rates = 20 / np.arange(5, 3005) * np.random.default_rng(1).gamma(4, 0.25, (3, 3000))
    counts = np.random.default_rng(2).poisson(rates[y])
    dense = FlipClassifier().fit(counts, y)
    other = FlipClassifier().fit(sparse.csr_array(counts), y)
    assert other.k_ == dense.k_
    assert_allclose(other.coef_, dense.coef_, atol=1e-4)
    assert_allclose(other.intercept_, dense.intercept_, atol=1e-3)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("shift", ["auto", "free", "off"])
def test_empty_columns_of_a_hashed_vocabulary_change_nothing(shift, n_classes):
    y, places = np.where(np.arange(120) < 30, n_classes - 1, Y), [7, 300, 301, 4999]
    hashed = np.zeros((120, 5000))
    hashed[:, places] = X
    wide = FlipClassifier(20, shift=shift).fit(sparse.csr_array(hashed), y)
    narrow = FlipClassifier(20, shift=shift).fit(X, y)
    for name in ("coef_", "shift_"):
        assert_allclose(
            getattr(wide, name)[:, places], getattr(narrow, name), atol=1e-6
        )
        assert not np.delete(getattr(wide, name), places, axis=1).any()


def test_a_sparse_matrix_with_no_entry_predicts_the_larger_class(model):
    empty = sparse.csr_array((120, 50))
    assert (model.fit(empty, Y).predict(empty) == 1).all()


@pytest.mark.parametrize("convert", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(("scale", "origin"), [(1e-8, 0), (1e8, 0), (1, 1e9)])
def test_units_and_origin_do_not_matter(model, convert, scale, origin):
    expected = model.fit(X, Y).decision_function(X)
    moved = convert(X * scale + origin)
    found = model.fit(moved, Y).decision_function(moved) / scale
    assert_allclose(found, expected, atol=1e-3)


@pytest.mark.parametrize(
    "data",
    [
        X > 0,
        np.hstack([X, X]),
        X * [1, 1, 1, 1e7],
        np.column_stack([X[:, 0] - X[:, 2], X[:, 3] * 1e7]),
        X[:, :1] - X[:, 2:3],
        X * (np.arange(120) > 5)[:, None],
    ],
    ids=[
        "boolean",
        "repeated",
        "huge column",
        "huge of two",
        "one column",
        "zero rows",
    ],
)
@pytest.mark.filterwarnings("ignore:The standard deviation")
def test_awkward_columns_and_rows_are_still_learnt(model, data):
    assert model.fit(data, Y).score(data, Y) > 0.85


def test_identical_rows_predict_the_larger_class(model):
    assert model.fit(np.ones((120, 3)), Y).predict(np.ones((1, 3))) == 1


def test_a_pickle_predicts_the_same_and_holds_no_data(model):
    many = np.tile(X, (10, 1))
    stored = pickle.dumps(model.fit(many, np.tile(Y, 10)))
    assert len(stored) < many.nbytes / 10
    assert_array_equal(pickle.loads(stored).predict(X), model.predict(X))


@pytest.mark.parametrize("shift", ["free", "off"])
def test_whole_weights_are_repeated_rows(shift):
    counts = read_only(np.random.default_rng(1).integers(0, 4, 120) * 1.0)
    rows = np.repeat(np.arange(120), counts.astype(int))
    weighted = FlipClassifier(shift=shift).fit(X, Y, counts)
    repeated = FlipClassifier(shift=shift).fit(X[rows], Y[rows])
    assert weighted.k_ == repeated.k_
    assert_allclose(weighted.coef_, repeated.coef_, atol=1e-6)
    assert (
        np.abs(weighted.coef_ - FlipClassifier(shift=shift).fit(X, Y).coef_).max()
        > 0.01
    )


@pytest.mark.parametrize(("class_weight", "factor"), [("balanced", 2), ({0: 5}, 5)])
def test_class_weights_are_sample_weights(class_weight, factor):
    by_class = FlipClassifier(10, shift="free", class_weight=class_weight).fit(X, Y)
    by_point = FlipClassifier(10, shift="free").fit(X, Y, np.where(Y, 1, factor))
    assert_allclose(by_class.shift_, by_point.shift_, atol=1e-6)
    assert by_class.intercept_ < FlipClassifier(10).fit(X, Y).intercept_ - 0.05


def test_a_class_with_no_weight_is_never_predicted(model):
    y = np.where(np.arange(120) < 30, -1, Y)
    predicted = model.fit(X, y, sample_weight=y >= 0).predict(X)
    assert predicted.min() == 0
    assert np.mean(predicted == Y) > 0.85


@pytest.mark.parametrize("convert", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(
    ("value", "message"), [(np.nan, "NaN"), (np.inf, "infinity"), (1e200, "Rescale")]
)
def test_unusable_values_are_named(model, convert, value, message):
    bad = X.copy()
    bad[3, 1] = value
    with pytest.raises(ValueError, match=message):
        model.fit(convert(bad), Y)
    with pytest.raises(NotFittedError):
        model.predict(X)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X * 1e-200, Y), "Rescale"),
        ((X, Y, Y), "Fewer than two classes have any weight"),
        ((X, Y, -np.ones(120)), "sample_weight must be at least 0"),
        ((X, Y, np.ones(7)), "7 weights for 120 points"),
    ],
)
def test_unusable_data_is_named(model, arguments, message):
    with pytest.raises(ValueError, match=message):
        model.fit(*arguments)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0.5}, "k must be at least 1"),
        ({"k": np.inf}, "k must be finite"),
        ({"k": "big"}, "k, unless it is a number"),
        ({"shift": True}, "shift must be one of"),
        ({"shift": "ball"}, "radius go together"),
        ({"radius": 1.0}, "radius go together"),
        ({"shift": "ball", "radius": -1}, "radius must be at least 0"),
        ({"shift": "off", "center": [0, 0, 0, 0]}, "takes no center"),
        ({"center": [0, 0]}, "2 entries for 4 features"),
        ({"class_weight": {"1": 2}}, "class_weight names"),
        ({"class_weight": "even"}, "class_weight must be one of"),
        ({"tol": 0}, "tol must be greater than 0"),
        ({"max_iter": 0}, "max_iter must be at least 1"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        FlipClassifier(**options).fit(X, Y)


@pytest.mark.parametrize("kind", ["dense", "far", "float32", "sparse", "cv"])
def test_extra_memory_is_under_one_copy_of_the_data(kind):
    rng, y = np.random.default_rng(0), np.arange(10_000) % 2
    if kind == "sparse":
        columns = rng.integers(0, 10_000, (10_000, 100)) * 2 + y[:, None]
        starts = np.arange(0, columns.size + 1, 100)
        data = sparse.csr_array((np.ones(columns.size), columns.ravel(), starts))
        size = data.data.nbytes + data.indices.nbytes
    else:
        data = rng.normal(size=(10_000, 400)) + 0.1 * y[:, None] + 1e6 * (kind == "far")
        data = data.astype(np.float32) if kind == "float32" else data
        size = data.nbytes
    model = FlipClassifierCV([100], cv=3) if kind == "cv" else FlipClassifier(100)
    tracemalloc.start()
    try:
        model.fit(data, y)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < size
