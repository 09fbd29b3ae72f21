"""Every public function on the input that people really pass.

The calls are built from the signatures, so a new function is tested as soon as it is
public, and fails here until each of its required arguments has a value below.
"""

import dataclasses
import inspect

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.base import is_classifier

import flipteach
from flipteach import (
    bounds,
    complexity,
    datasets,
    distortion,
    margins,
    neighbors,
    projections,
)

pytestmark = pytest.mark.filterwarnings("error")

# Values that single precision holds exactly, and whole where they may be.
X = np.array([[2, 0, 1], [0, 0, 0], [9, 1, 0], [0, 5, 3], [1, 12, 0], [20, 0, 4.0]])
Y = np.array([1, -1, 1, -1, -1, 1.0])
COSINES = np.array([0.5, 0.25, -0.125, 1, 0.75, 0.5])
POSTERIOR = np.array([[0.25, 0.75], [1, 0], [0.5, 0.5]])
ARGUMENTS = {
    **dict.fromkeys(["X", "values"], X),
    **dict.fromkeys(["cosines", "margins", "cosine", "errors"], COSINES),
    **dict.fromkeys(["bayes_risk", "epsilon", "eta", "margin", "mean", "q"], 0.25),
    **dict.fromkeys(["budget", "complexity", "p", "threshold", "radius"], 0.5),
    **dict.fromkeys(["gibbs_error", "training_error", "training_loss"], 0.125),
    "variance": 0.125,
    **dict.fromkeys(["distance", "divergence", "log_growth", "width"], 2.0),
    **dict.fromkeys(["dimension", "max_neighbors", "n_errors", "n_neighbors"], 3),
    **dict.fromkeys(["n_rounds", "sparsity", "vc_dimension"], 3),
    # Twice 100 overflows a byte.
    **dict.fromkeys(["k", "n_features", "n_hypotheses", "n_samples"], 100),
    **dict.fromkeys(["n_test", "n_train"], 100),
    "y": Y,
    "h": np.array([2, -1, 0.0]),
    "z": np.array([3, 3, 1.0]),
    "center": np.array([3, 3, 1.0]),
    "projected": X[:, :2],
    "posterior": POSTERIOR,
    "estimate": POSTERIOR[::-1],
    "costs": np.array([[0, 3], [1, 0.0]]),
    "old_priors": np.array([0.5, 0.5]),
    "new_priors": np.array([0.25, 0.75]),
    "other_errors": COSINES**2,
    "weights": np.array([1, 0, 1, 1, 0, 1.0]),
    "means": X[2:4],
    "covariances": np.array([[4, 1, 0], [1, 9, 0], [0, 0, 1.0]]),
    "random_state": 0,
}
SPECIAL = {
    "bounds.compressive_multiclass_bound": {
        "cosines": np.array([COSINES, -COSINES]),
        "margin": 0.5,
    },
    "bounds.compressive_width_bound": {"margin": 0.5},
    "bounds.pointwise_dataspace_bound": {"k": np.array([2, 3, 100, 5, 8, 2.0])},
    "complexity.count_dichotomies": {"X": X[2:]},
    "complexity.is_separable": {"X": X[2:], "y": Y[2:]},
    "datasets.CurvedBoundary": {"X": X[:, :2], "n_features": 2},
    "datasets.NoisyThreshold": {"X": X[:, :1]},
    "projections.HaarProjection": {"k": 2},
}
# These draw, read files, run experiments or hold results: see test_ordinary_tools.py,
# and datasets/test_uci.py.
OTHER_MODULES = {"cli", "course", "plots"}
OTHER_NAMES = {
    *["Bound", "Comparison", "Coverage", "Estimate", "Study"],
    *["fetch_uci", "load_certificates", "load_study", "run_study", "simulate_coverage"],
}


def public_callables():
    for title in sorted(set(flipteach._SUBMODULES) - OTHER_MODULES):
        module = getattr(flipteach, title)
        for name in module.__all__:
            value = getattr(module, name)
            if name in OTHER_NAMES or inspect.isabstract(value):
                continue
            # The classifiers have a suite of their own.
            if callable(value) and not hasattr(value, "decision_function"):
                yield f"{title}.{name}", value


PUBLIC = dict(public_callables())
every_function = pytest.mark.parametrize("name", PUBLIC)


def arguments(name):
    """Return clean values for the required arguments, and for the optional known."""
    known = ARGUMENTS | SPECIAL.get(name, {})
    parameters = inspect.signature(PUBLIC[name]).parameters.values()
    given = {
        each.name: known.get(each.name, each.default)
        for each in parameters
        if each.kind != each.VAR_KEYWORD
    }
    missing = [key for key, value in given.items() if value is inspect.Parameter.empty]
    assert not missing, f"Give {missing} a value in ARGUMENTS."
    return given | ({"X": known["X"]} if inspect.isclass(PUBLIC[name]) else {})


def call(name, **changes):
    """Return the numbers in the result. A class is built, and then applied to X."""
    given = arguments(name) | changes
    if not inspect.isclass(PUBLIC[name]):
        return numbers(PUBLIC[name](**given))
    data = given.pop("X")
    built = PUBLIC[name](**given)
    return numbers((getattr(built, "posterior", None) or built.fit_transform)(data))


def numbers(result):
    if sparse.issparse(result):
        result = result.toarray()
    elif isinstance(result, bounds.Bound):
        result = [result.value, *result.terms.values()]
    elif dataclasses.is_dataclass(result):
        result = dataclasses.astuple(result)
    elif isinstance(result, list) and is_classifier(result[0]):
        result = [model.coef_ for model in result]
    return np.asarray(result, dtype=float)


def arrays(name):
    """Return the arguments that take arrays, with a single number put in one."""
    function, given = PUBLIC[name], arguments(name)
    hints = inspect.signature(function).parameters
    found = {key: value for key, value in given.items() if np.ndim(value)}
    for key, value in given.items():
        if np.isscalar(value) and "ArrayLike" in str(hints[key].annotation):
            found[key] = np.full(100 if key == "widths" else 1, float(value))
    return found


def takes_sparse(name):
    function = PUBLIC[name]
    return "sparse matrix" in getattr(function, "transform", function).__doc__


@every_function
def test_every_form_of_an_array_gives_the_same_result_and_is_left_alone(name, forms):
    for key, clean in arrays(name).items():
        expected, given = call(name, **{key: clean}), forms.dense(clean)
        assert not np.isnan(expected).any()
        if key in ("X", "values"):
            if takes_sparse(name):
                given |= forms.sparse(clean)
            else:
                with pytest.raises(TypeError, match=r"[Ss]parse"):
                    call(name, **{key: sparse.csr_array(clean)})
        for form, value in given.items():
            before, where = forms.fingerprint(value), f"{key} as {form}"
            found = call(name, **{key: value})
            assert_allclose(found, expected, rtol=1e-9, atol=1e-12, err_msg=where)
            assert forms.fingerprint(value) == before, where


@every_function
def test_a_number_a_flag_or_a_choice_may_be_a_numpy_scalar(name):
    expected = call(name)
    for key, value in arguments(name).items():
        if np.isscalar(value):
            scalar = np.int8(value) if type(value) is int and value < 128 else value
            found = call(name, **{key: np.array([scalar])[0]})
            assert_allclose(found, expected, rtol=1e-12, err_msg=key)


@every_function
def test_nan_is_refused_in_every_argument(name):
    for key, value in (arguments(name) | arrays(name)).items():
        if value is None:
            continue
        spoilt = [np.nan]
        if np.ndim(value):
            holed = value.astype(object)
            holed.flat[-1] = np.nan
            table = pd.Series if value.ndim == 1 else pd.DataFrame
            spoilt = [holed.tolist(), table(holed).astype("Float64")]
        for bad in spoilt:
            with pytest.raises((TypeError, ValueError), match=r"nan|NaN|missing"):
                call(name, **{key: bad})


@every_function
def test_an_empty_array_is_named_in_every_argument(name):
    for key, value in arrays(name).items():
        # The filter above turns a warning into an error.
        with pytest.raises(
            (UserWarning, ValueError), match=r"empty|0 sample|\(0,|, 0\]"
        ):
            call(name, **{key: value[:0]})


def test_a_function_of_each_entry_maps_none_to_none_and_warns_its_caller():
    with pytest.warns(UserWarning, match="cosine is empty") as caught:
        assert flipteach.flipping.flip_probability([], 3).shape == (0,)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    "name", [n for n in PUBLIC if "y" in arguments(n) and "classifiers" not in n]
)
def test_labels_that_are_not_signs_are_refused(name):
    positive = arguments(name)["y"] > 0
    for labels in (positive, positive * 1, np.where(positive, "yes", "no")):
        with pytest.raises(ValueError, match=r"y must hold only -1 and \+1"):
            call(name, y=labels)


# The arguments that carry the unit of the data, and the power of it that each holds.
UNITS = dict.fromkeys(["X", "values", "projected", "means", "z", "center"], 1)
UNITS |= {"radius": 1, "covariances": 2, "h": -1, "costs": 1, "weights": 1}
# The power of the unit in the result. The others here depend on it in no simple way.
DEGREES = {
    "bayes.bayes_decisions": 0,
    "bayes.conditional_risks": 1,
    "bounds.compressive_excess_bound": 0,
    "bounds.compressive_gaussian_excess_bound": 0,
    "bounds.shift_bound": 0,
    "classifiers.ldm_path": None,
    "complexity.count_dichotomies": 0,
    "complexity.is_separable": 0,
    "complexity.linear_rademacher_complexity": 1,
    "complexity.massart_bound": 1,
    "complexity.rademacher_complexity": 1,
    "datasets.CurvedBoundary": None,
    "datasets.GaussianClasses": 0,
    "datasets.NoisyThreshold": None,
    "distortion.distance_ratios": 0,
    "flipping.flip_objective": 0,
    "flipping.flip_objective_gradient": None,
    "geometry.gaussian_width": 1,
    "margins.cosine_margins": 0,
    "margins.unit_rows": 0,
    "neighbors.leave_one_out_errors": 0,
    **{f"projections.{name}": 1 for name in projections.__all__ if name[0] != "R"},
}


def test_every_function_of_data_states_its_degree():
    assert set(DEGREES) == {name for name in PUBLIC if UNITS.keys() & arguments(name)}


@pytest.mark.parametrize("name", [n for n in DEGREES if DEGREES[n] is not None])
@pytest.mark.parametrize("scale", [1e-8, 1e8])
def test_a_change_of_unit_scales_the_result_as_it_should(name, scale):
    given = arguments(name)
    scaled = {key: given[key] * scale ** UNITS[key] for key in UNITS.keys() & given}
    found = call(name, **scaled) / scale ** DEGREES[name]
    assert_allclose(found, call(name), rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(
    "name", [n for n in PUBLIC if {"X", "values"} & set(arguments(n))]
)
def test_booleans_count_as_zeros_and_ones(name, forms):
    (key,) = {"X", "values"} & set(arguments(name))
    clean = (arguments(name)[key] > 0) * 1.0
    for form in ("bool", "nullable bool"):
        found = call(name, **{key: forms.dense(clean)[form]})
        assert_allclose(found, call(name, **{key: clean}), rtol=1e-12)


RNG = np.random.default_rng(0)
CLOUD = RNG.standard_normal((40, 20))
SIGNS = np.sign(CLOUD[:, 1] + RNG.standard_normal(40))
AWKWARD = {
    "huge column": np.c_[CLOUD, 1e7 * RNG.standard_normal(40)],
    "huge column of few values": np.c_[CLOUD, 1e7 * RNG.integers(90, 92, 40)],
    "constant columns": np.c_[CLOUD, np.tile([0, 0.1, 1e9], (40, 1))],
    "repeated columns": np.c_[CLOUD, CLOUD],
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_distances_and_angles_survive_awkward_columns(kind):
    data = AWKWARD[kind]
    squares = np.sum((data[:, None] - data) ** 2, axis=2)
    nearest = (squares + np.diag(np.full(40, np.inf))).argsort(axis=1)[:, :5]
    wrong = SIGNS[:, None] * SIGNS[nearest].cumsum(axis=1) < 0
    for form in (np.asarray, sparse.csr_array):
        errors = neighbors.leave_one_out_errors(form(data), SIGNS, 5)
        assert_allclose(errors[::2], wrong.mean(axis=0)[::2])
        cosines = margins.cosine_margins(form(data), SIGNS, np.eye(data.shape[1])[1])
        assert_allclose(cosines, SIGNS * data[:, 1] / np.linalg.norm(data, axis=1))
    ratios = distortion.distance_ratios(data, data[:, :1])
    before, after = squares, (data[:, :1] - data[:, 0]) ** 2
    pairs = np.triu_indices(40, 1)
    assert_allclose(ratios, after[pairs] / before[pairs])


def test_sparse_neighbours_that_rounding_may_have_chosen_get_a_warning():
    def too_wide_to_densify(array):
        return sparse.hstack([array, sparse.csr_array((len(array), 10**6))], "csr")

    twins = too_wide_to_densify(np.r_[CLOUD, CLOUD])
    assert neighbors.leave_one_out_errors(twins, np.r_[SIGNS, SIGNS], 1) == 0
    data = too_wide_to_densify(AWKWARD["constant columns"])
    with pytest.warns(UserWarning, match="rounding may have chosen"):
        neighbors.leave_one_out_errors(data, SIGNS, 1)


@pytest.mark.parametrize("fit_intercept", [False, True])
def test_the_count_of_dichotomies_survives_awkward_columns(fit_intercept):
    points = CLOUD[:6, :2]
    for data in (points * [1e7, 1], np.c_[points, points, np.zeros(6)]):
        found = complexity.count_dichotomies(data, fit_intercept=fit_intercept)
        assert found == complexity.cover_count(6, 2, fit_intercept=fit_intercept)
    # A constant column is an intercept.
    data = np.c_[points, np.full(6, 1e7)]
    found = complexity.count_dichotomies(data, fit_intercept=fit_intercept)
    assert found == complexity.cover_count(6, 3)


def test_gaussian_classes_ignore_the_unit_of_one_column():
    def results(units):
        covariance = ARGUMENTS["covariances"] * np.outer(units, units)
        problem = datasets.GaussianClasses(ARGUMENTS["means"] * units, covariance)
        risk = problem.linear_risk(ARGUMENTS["h"] / units)
        return [problem.bayes_risk, risk, *problem.posterior(X * units)[:, 0]]

    assert_allclose(results(np.array([1, 1e7, 1])), results(np.ones(3)))


@pytest.mark.parametrize(
    "name",
    [
        "complexity.count_dichotomies",
        "distortion.distance_ratios",
        "neighbors.leave_one_out_errors",
    ],
)
def test_a_problem_past_its_stated_size_is_refused(name):
    many = np.ones((10**6, 1))
    large = {"X": many, "projected": many, "y": many[:, 0], "max_neighbors": 10**5}
    with pytest.raises(ValueError, match=r"at most|the limit"):
        call(name, **{key: large[key] for key in large.keys() & arguments(name)})
