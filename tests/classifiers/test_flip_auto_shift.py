"""What the default shift does with a rare class, or with few points a feature."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse, special
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import scale

from flipteach import FlipClassifier, FlipClassifierCV
from flipteach.datasets import GaussianClasses


def rare_class(seed):
    """One feature moves the odds of a 5% class, and forty rare flags say nothing."""
    rng = np.random.default_rng(seed)
    G = rng.normal(size=(8000, 10))
    y = rng.random(8000) < special.expit(0.8 * G[:, 0] - 3.3)
    return scale(np.c_[G, rng.random((8000, 40)) < 0.01]), y


def auc_and_error(model, X, y):
    model.fit(X[:4000], y[:4000])
    auc = roc_auc_score(y[4000:], model.decision_function(X[4000:]))
    return auc, 1 - model.score(X[4000:], y[4000:])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "model", [FlipClassifier(), FlipClassifier(5), FlipClassifierCV(3, cv=2)], ids=repr
)
def test_a_rare_class_is_ranked_as_well_as_by_logistic_regression(model, seed):
    auc, error = auc_and_error(model, *rare_class(seed))
    peer_auc, peer_error = auc_and_error(LogisticRegression(), *rare_class(seed))
    assert auc > peer_auc - 0.03 > 0.6
    assert error < peer_error + 0.003


def test_a_free_shift_has_the_lower_objective_and_ranks_no_better_than_chance():
    free, auto = FlipClassifier(5, shift="free"), FlipClassifier(5)
    assert auc_and_error(free, *rare_class(0))[0] < 0.55
    auc_and_error(auto, *rare_class(0))
    assert free.objective_ < auto.objective_


def risk(model, n, seed):
    mean = np.full(200, 1.5 / np.sqrt(200))
    problem = GaussianClasses([-mean, mean], priors=[0.8, 0.2])
    X, y = problem.sample(400, seed)
    model.fit(X[:n], y[:n])
    return problem.linear_risk(model.coef_[0], model.intercept_[0])


def test_the_risk_has_no_cliff_where_the_points_outnumber_the_features():
    at_d, past_d, far_past, free = (
        np.mean([risk(FlipClassifier(shift=shift), n, seed) for seed in range(5)])
        for n, shift in [(200, "auto"), (201, "auto"), (400, "auto"), (400, "free")]
    )
    assert past_d == pytest.approx(at_d, abs=0.003)
    assert far_past < free - 0.004


def test_the_true_weights_are_taken_where_equal_weights_turn_the_normal_the_wrong_way():
    shapes = [np.eye(2), np.diag([0.1, 4])]
    problem = GaussianClasses([[0, 0], [1, 2]], shapes, priors=[0.7, 0.3])
    sample = problem.sample(2000, 0)
    auto, intercept = (
        problem.linear_risk(model.coef_[0], model.intercept_[0])
        for shift in ("auto", "intercept")
        for model in [FlipClassifier(shift=shift).fit(*sample)]
    )
    assert auto < intercept - 0.015


@pytest.mark.filterwarnings("ignore:The standard deviation")
@pytest.mark.parametrize("unit", [1, 100, 1e4, 1e7])
def test_a_loud_useless_feature_does_not_make_the_intercept_give_a_class_away(unit):
    y = np.arange(120) < 40
    X = np.random.default_rng(0).normal(size=(120, 3)) + np.outer(y, [3, 0, 0])
    X[:, 2] *= unit
    # The Bayes accuracy is 0.94, and guessing has 0.67.
    assert FlipClassifier(shift="intercept").fit(X, y).score(X, y) > 0.88


@pytest.mark.parametrize("seed", range(3))
def test_a_rare_class_of_documents_with_little_signal_is_not_called_too_often(seed):
    # Zipf's law: a few words are in every document, and most are in one or two.
    rng, y = np.random.default_rng(seed), np.arange(4000) % 10 == 0
    odds = np.exp(np.outer([0, 0.25], rng.normal(size=20_000))) / np.arange(1, 20_001)
    words = [rng.choice(20_000, (4000, 40), p=row / row.sum()) for row in odds]
    entries = np.arange(4000).repeat(40), np.where(y[:, None], *words[::-1]).ravel()
    X = TfidfTransformer().fit_transform(sparse.csr_array((np.ones(160_000), entries)))
    # Guessing errs on 0.1, and so does an SVM.
    model = FlipClassifier().fit(X[:2000], y[:2000])
    assert 1 - model.score(X[2000:], y[2000:]) < 0.11


def test_equal_classes_with_enough_points_get_the_classifier_of_the_paper():
    y = np.arange(100) % 2
    X = np.random.default_rng(0).normal(size=(100, 5)) + y[:, None]
    free = FlipClassifier(shift="free").fit(X, y)
    assert_array_equal(FlipClassifier().fit(X, y).shift_, free.shift_)


def test_survey_weights_over_their_mean_leave_the_automatic_k_alone():
    y = np.arange(100) % 2
    X = np.random.default_rng(0).normal(size=(100, 300))
    weights = np.random.default_rng(1).uniform(5, 15, 100)
    plain = FlipClassifier().fit(X, y).k_
    assert FlipClassifier().fit(X, y, weights).k_ > 5 * plain
    scaled = FlipClassifier().fit(X, y, weights / weights.mean())
    assert scaled.k_ == pytest.approx(plain, rel=0.05)
