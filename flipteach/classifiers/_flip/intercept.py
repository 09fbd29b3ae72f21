"""The last step of ``shift="intercept"``: place the hyperplane along its normal.

The objective's own intercept serves badly with many features, for two reasons. The
loss treats a score as blurred by noise of size ‖x - z‖ / √k, which can be far more
than the scores vary. And each training point has pulled h towards itself, most of all
in the smaller class, so its score is better than a new point's would be. The intercept
is therefore refitted with a sharper loss, to scores with that pull taken out.
"""

import numpy as np

from flipteach._types import FloatArray
from flipteach.classifiers._flip.engine.lbfgs import Evaluation, minimize
from flipteach.classifiers._flip.engine.objective import InterceptObjective, logarithm
from flipteach.classifiers._flip.engine.table import flip_table

# The sharper loss blurs a score by this fraction of the spread within a class.
_BLUR = 0.5
# At this k, f_k(a) is Φ(-√k a), so its one table serves for any blur.
_NORMAL_K = 1e6


def refit_intercept(
    objective: InterceptObjective,
    point: FloatArray,
    weights: FloatArray,
    unshared: FloatArray,
) -> tuple[FloatArray, float]:
    """Return `point` with b refitted to `weights`, and the objective there.

    `unshared` is the fraction of each point's pull that would vanish without it.
    """
    rows, signs, k = objective.rows, objective.signs, objective.k
    heights = rows.project(point[:-1] / np.linalg.norm(point[:-1])) / rows.radius
    across = np.maximum(rows.squared_norms / rows.radius**2 - heights**2, 1e-12)

    def losses(scores: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return f_k at each point, and its derivative in the score."""
        squares = across + scores**2
        signed_inverses = signs / np.sqrt(squares)
        values, slopes = flip_table(k)(scores * signed_inverses)
        return values, slopes * signed_inverses * across / squares

    # At a minimum h = Σ c_n (x_n - z), so point n adds c_n ‖x_n - z‖² to its own score.
    scores = heights - point[-1]
    pulls = -objective.weights * losses(scores)[1]
    if pulls @ scores > 0:
        scores = scores - unshared * pulls / (pulls @ scores) * across
    spread = _spread(scores, signs, objective.weights)
    blur = min(_BLUR * spread, 1 / np.sqrt(k))
    # The longest step. A rare class puts the best intercept several spreads away.
    stride = 2 * spread
    rates = signs / (blur * np.sqrt(_NORMAL_K * across))
    levels, rates = rates * scores, rates * stride
    pulls = weights * rates

    def sharp_objective(steps: FloatArray) -> Evaluation:
        values, slopes = flip_table(_NORMAL_K)(levels - steps[0] * rates)
        loss = weights.dot(values)
        return logarithm(loss, np.array([-pulls.dot(slopes)]), loss / 2)

    found = minimize(sharp_objective, np.zeros(1), tol=1e-4, max_iter=50)
    b = point[-1] + stride * found.point[0]
    return np.append(point[:-1], b), float(weights @ losses(heights - b)[0])


def _spread(scores: FloatArray, signs: FloatArray, weights: FloatArray) -> float:
    """Return the standard deviation of the scores within the classes."""
    # Each class has half of the weight.
    deviations = scores - weights @ scores - signs * (weights @ (signs * scores))
    return float(np.sqrt(weights @ deviations**2 + 1e-24))
