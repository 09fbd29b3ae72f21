"""The last step of ``shift="auto"`` with unequal classes: try their true weights.

The fit of ``shift="intercept"`` weighs the classes equally. It ranks well, but its
normal need not be the one that errs least. With the true weights and a rare class, any
hyperplane that misses the data is nearly optimal, so the error stays low while the
ranking falls to chance. So the true weights have to earn their place.
"""

import numpy as np

from flipteach._types import FloatArray
from flipteach.classifiers._flip.continuation import FlipProblem, FlipSolution

# On real tables, later steps cost more ranking than they were worth, and a free z in
# these steps gained nothing.
_STEPS = 8
# The training errors that each feature may save by fitting noise.
_ERRORS_PER_FEATURE = 0.02
# The fall in the error that pays for a fall of 1 in the AUC.
_PRICE_OF_RANKING = 0.25


def reweighed_if_better(
    problem: FlipProblem, k: float, safe: FlipSolution
) -> FlipSolution:
    """Step on from `safe` with the true weights, and keep that if clearly better."""
    if problem.options.shift != "auto" or not problem.is_unequal:
        return safe
    noise = _ERRORS_PER_FEATURE * problem.features_per_point
    before = problem.scores(safe)
    if (to_beat := problem.error(before) - noise) <= 0:
        return safe
    bold = problem.reweigh(safe, k, _STEPS)
    after = problem.scores(bold)
    if (gain := to_beat - problem.error(after)) <= 0:
        return safe
    harm = _auc(problem, before) - _auc(problem, after)
    return bold if gain > _PRICE_OF_RANKING * harm else safe


def _auc(problem: FlipProblem, scores: FloatArray) -> float:
    """Return the training AUC. scikit-learn's takes as long as a whole small fit."""
    ranks = np.unique_inverse(scores).inverse_indices
    weights = 2 * problem.spread.balanced
    negatives = np.bincount(ranks, weights * (problem.signs < 0))
    positives = np.bincount(ranks, weights * (problem.signs > 0))
    return float(positives @ (negatives.cumsum() - negatives / 2))
