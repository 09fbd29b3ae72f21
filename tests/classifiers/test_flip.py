"""What FlipClassifier finds. Its handling of input is in test_flip_input.py."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from flipteach import FlipClassifier
from flipteach.flipping import flip_objective, flip_objective_gradient

pytestmark = pytest.mark.filterwarnings("error")


def gaussians(n, d, distance=2.0, positives=0.5, seed=0):
    rng = np.random.default_rng(seed)
    y = np.where(np.arange(n) < positives * n, 1, -1)
    return rng.normal(size=(n, d)) + distance / 2 / np.sqrt(d) * y[:, None], y


def cancer():
    X, y = load_breast_cancer(return_X_y=True)
    return StandardScaler().fit_transform(X), 2 * y - 1


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"shift": "free"},
        {"shift": "intercept"},
        {"shift": "off"},
        {"shift": "ball", "radius": 0.2},
    ],
)
def test_attributes_describe_one_hyperplane_and_its_objective(options):
    X, y = gaussians(80, 3, positives=0.3)
    counts = np.random.default_rng(1).integers(4, size=80)
    model = FlipClassifier(9, **options).fit(X, y, sample_weight=counts)
    (h,), (z,) = model.coef_, model.shift_
    assert np.linalg.norm(h) == pytest.approx(1)
    assert_allclose(model.decision_function(X), (X - z) @ h, atol=1e-12)
    expected = flip_objective(X.repeat(counts, axis=0), y.repeat(counts), h, z, 9)
    assert_allclose(model.objective_, expected, atol=1e-8)


def test_the_plain_gradient_vanishes_at_a_fit():
    X, y = gaussians(200, 4, distance=3, positives=0.4)
    model = FlipClassifier(12, shift="free", tol=1e-12).fit(X, y)
    gradients = flip_objective_gradient(X, y, model.coef_, model.shift_, 12)
    assert_allclose(gradients, 0, atol=1e-6)


@pytest.mark.parametrize("k", [3, 30])
def test_no_random_start_of_scipy_finds_a_lower_objective(k):
    X, y = gaussians(100, 2, distance=3, positives=0.4)
    X = X @ [[1, 0.8], [0, 1]]
    lowest = min(
        optimize.minimize(lambda p: flip_objective(X, y, p[:2], p[2:], k), start).fun
        for start in np.random.default_rng(0).normal(size=(6, 4))
    )
    model = FlipClassifier(k, shift="free").fit(X, y)
    assert model.objective_[0] == pytest.approx(lowest, abs=5e-4)


@pytest.mark.parametrize("radius", [1e-3, 0.03, 0.3, 30])
@pytest.mark.parametrize("k", [5, 50])
def test_ball_gives_the_constrained_minimum(k, radius):
    X, y = gaussians(150, 3, distance=3)
    center = np.array([0.6, 0.3, 0.0])
    model = FlipClassifier(k, shift="ball", center=center, radius=radius).fit(X, y)
    reference = optimize.minimize(
        lambda p: flip_objective(X, y, p[:3], center + radius * p[3:], k),
        [1, 1, 1, 0, 0, 0],
        method="SLSQP",
        constraints={"type": "ineq", "fun": lambda p: 1 - p[3:] @ p[3:]},
        tol=1e-10,
    )
    assert np.linalg.norm(model.shift_ - center) <= radius * (1 + 1e-9)
    assert model.objective_[0] == pytest.approx(reference.fun, abs=5e-4)


def test_a_tiny_ball_does_not_stall_the_descent_in_h():
    X, y = cancer()
    ball = FlipClassifier(100, shift="ball", center=np.full(30, 0.3), radius=1e-4)
    free_to_move = ball.fit(X, y).objective_[0]
    assert free_to_move < ball.set_params(radius=0).fit(X, y).objective_[0] + 2e-4


def test_fixed_shift_at_k_2_gives_the_mean_of_the_signed_unit_vectors():
    # f_2(a) = (1 - a) / 2 is linear, so the minimum has a closed form.
    X, y = gaussians(60, 4, positives=0.3)
    ball = {"shift": "ball", "radius": 0, "center": [1, 0, -2, 0]}
    for options in ({"shift": "off"}, ball):
        z = np.array(options.get("center", np.zeros(4)))
        mean = y @ ((X - z) / np.linalg.norm(X - z, axis=1, keepdims=True))
        model = FlipClassifier(2, tol=1e-12, **options).fit(X, y)
        assert_array_equal(model.shift_[0], z)
        assert_allclose(model.coef_[0], mean / np.linalg.norm(mean), atol=1e-5)


def test_default_centre_is_the_midpoint_of_the_class_means():
    X, y = gaussians(60, 4, positives=0.2)
    model = FlipClassifier(5, shift="ball", radius=0).fit(X, y)
    assert_allclose(model.shift_[0], (X[y > 0].mean(0) + X[y < 0].mean(0)) / 2)


def test_continuation_separates_where_the_start_is_poor_and_the_loss_flat():
    X, y = gaussians(200, 2, distance=0)
    X[:, 1] = y * (0.1 + np.abs(X[:, 1]))
    X = X @ [[2, 2], [0, 0.5]]
    assert np.mean(np.sign(X @ (y @ X)) == y) < 0.8
    assert FlipClassifier(1e8).fit(X, y).score(X, y) == 1


def test_a_small_class_is_not_given_away():
    X, y = gaussians(1000, 2, distance=6, positives=0.03)
    model = FlipClassifier(200).fit(X, y)
    assert model.score(X[y > 0], y[y > 0]) > 0.9
    assert model.objective_[0] < 0.01


def test_on_unequal_classes_it_ends_below_the_bayes_classifier_on_average():
    h, gains = np.ones(3) / np.sqrt(3), []
    for seed in range(5):
        X, y = gaussians(300, 3, 1.2, positives=0.25, seed=seed)
        found = FlipClassifier(800, shift="free").fit(X, y).objective_[0]
        gains.append(flip_objective(X, y, h, h * np.log(3) / 1.2, 800) - found)
    assert np.mean(gains) > 0.005


def test_with_many_features_the_default_shift_keeps_the_smaller_class():
    X, y = gaussians(200, 1000, distance=4, positives=0.2)
    test = gaussians(1000, 1000, distance=4, positives=0.2, seed=1)
    error = 1 - FlipClassifier().fit(X, y).score(*test)
    assert error < 0.13
    assert error < 1 - FlipClassifier(shift="free").fit(X, y).score(*test) - 0.03


def test_with_many_features_the_intercept_is_nearly_the_best_for_its_normal():
    X, y = gaussians(200, 5000, distance=6, positives=0.2)
    model = FlipClassifier().fit(X, y)
    height = 3 * model.coef_.sum() / np.sqrt(5000)

    def risk(b):
        return 0.2 * special.ndtr(-height - b) + 0.8 * special.ndtr(b - height)

    assert risk(model.intercept_[0]) < risk(np.linspace(-3, 3, 601)).min() + 0.01


def test_error_is_near_the_bayes_error():
    model = FlipClassifier().fit(*gaussians(3000, 10, positives=0.3))
    heights = model.coef_.sum() / np.sqrt(10) + np.array([1, -1]) * model.intercept_
    threshold = np.log(0.7 / 0.3) / 2
    bayes = special.ndtr([threshold - 1, -threshold - 1]) @ [0.3, 0.7]
    assert special.ndtr(-heights) @ [0.3, 0.7] < bayes + 0.005


def test_breast_cancer_error_is_at_most_four_percent():
    model = make_pipeline(StandardScaler(), FlipClassifier())
    assert cross_val_score(model, *load_breast_cancer(return_X_y=True)).mean() >= 0.96


def test_confident_wrong_labels_mislead_logistic_regression_far_more():
    X, y = cancer()
    train, noisy, test = X[::2], y[::2].copy(), (X[1::2], y[1::2])
    confidence = np.abs(LogisticRegression().fit(train, noisy).decision_function(train))
    noisy[np.argsort(-confidence)[:28]] *= -1
    assert FlipClassifier().fit(train, noisy).score(*test) > 0.94
    assert LogisticRegression().fit(train, noisy).score(*test) < 0.9


def test_one_wild_point_hardly_moves_the_hyperplane():
    X, y = gaussians(200, 3, distance=3)
    wild = FlipClassifier(20).fit(np.vstack([X, [-1e9, 0, 0]]), np.append(y, 1))
    assert np.vdot(wild.coef_, FlipClassifier(20).fit(X, y).coef_) > 0.999


@pytest.mark.parametrize(
    ("n", "d", "positives", "expected"),
    [(100, 20, 0.5, 50), (600, 3, 0.1, 60), (2000, 2, 0.5, 200), (8000, 20, 0.5, 400)],
)
def test_automatic_k_follows_its_documented_rule(n, d, positives, expected):
    k = FlipClassifier().fit(*gaussians(n, d, 1.0, positives)).k_
    assert k == pytest.approx(expected, rel=0.1)


def test_a_class_between_two_others_is_found():
    y = np.repeat([0, 1, 2], 100)
    X = np.random.default_rng(0).normal(size=(300, 2)) + np.outer(y, [6, 0])
    model = FlipClassifier().fit(X, y)
    assert model.coef_.shape == model.shift_.shape == (3, 2)
    assert model.score(X, y) > 0.98


def test_each_of_several_classes_is_fitted_against_the_rest_with_equal_weight():
    X, y = gaussians(90, 3)[0], np.repeat([0, 1, 2], [45, 25, 20])
    shifts = FlipClassifier(8).fit(X, y).shift_
    for label, shift in enumerate(shifts):
        alone = FlipClassifier(8, class_weight="balanced").fit(X, y == label)
        assert_allclose(shift, alone.shift_[0], atol=1e-6)


def test_ten_digits():
    X, y = load_digits(return_X_y=True)
    assert FlipClassifier().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.93


def test_warns_when_it_has_not_converged():
    with pytest.warns(ConvergenceWarning, match="max_iter=2 "):
        model = FlipClassifier(100, max_iter=2).fit(*cancer())
    assert model.n_iter_ == 2


@pytest.mark.parametrize("shift", ["free", "intercept"])
@pytest.mark.parametrize("seed", range(5))
def test_on_a_line_it_finds_the_threshold_of_least_weighted_error(shift, seed):
    rng = np.random.default_rng(seed)
    x, weights = rng.integers(12, size=60) * 1.0, rng.integers(4, size=60)
    y = np.where(rng.random(60) < (x % 7) / 10, 1, -1)
    rules = [s * np.sign(x - t) for t in np.arange(-0.5, 12) for s in (1, -1)]
    least = min(np.average(rule != y, weights=weights) for rule in rules)
    model = FlipClassifier(shift=shift).fit(x[:, None], y, weights)
    assert 1 - model.score(x[:, None], y, weights) == pytest.approx(least)


def test_on_a_line_a_fixed_shift_still_chooses_the_better_sign():
    X, y = np.arange(1.0, 11)[:, None], [0] * 7 + [1] * 3
    assert FlipClassifier(shift="off").fit(X, y).score(X, y) == 0.7


@pytest.mark.parametrize("n_zero_rows", [140, 180])
def test_with_many_rows_of_zeros_it_still_beats_a_constant(n_zero_rows):
    y, kept = np.arange(200) % 4 == 0, np.arange(200) >= n_zero_rows
    for seed in range(10):
        noise = np.random.default_rng(seed).normal(size=(200, 3))
        X = (noise + 2 * y[:, None]) * kept[:, None]
        assert FlipClassifier().fit(X, y).score(X, y) > 0.75
