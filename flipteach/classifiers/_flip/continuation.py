"""The steps of the search on one two-class problem: start, climb in k, descend."""

from typing import NamedTuple

import numpy as np

from flipteach._types import FloatArray, Matrix
from flipteach.classifiers._flip.engine.lbfgs import Minimum, minimize
from flipteach.classifiers._flip.engine.objective import (
    LOSS_FLOOR,
    InterceptObjective,
    ShiftObjective,
)
from flipteach.classifiers._flip.engine.spread import ClassSpread, unit
from flipteach.classifiers._flip.intercept import refit_intercept
from flipteach.classifiers._flip.options import Options
from flipteach.classifiers._flip.start import (
    Guess,
    first_guesses,
    natural_k,
    sample_size,
)
from flipteach.classifiers._flip.threshold import defeats_gradients

# Each rung of the continuation multiplies k by this, and is solved only roughly.
_RUNG_RATIO = 4.0
_RUNG_TOL, _RUNG_MAX_ITER = 1e-3, 30
# The fit of "intercept" promises no minimum of the objective, and on real data more
# digits did not lower its test error. So its tolerances are this many times as wide.
_SLACK = 10
# With a feature for each point, so much of the loss can be shed by fitting noise.
_NOISE_FLOOR = 0.3
# Classes count as equal when their shares of the weight differ by less than this.
_NEARLY_BALANCED = 0.1 + 1e-9
# How much flatter the objective is in v, which slides z, than in h.
_SLIDE = 3.0


class FlipSolution(NamedTuple):
    """A local minimum of the flip objective."""

    normal: FloatArray
    shift: FloatArray
    objective: float
    n_iter: int
    converged: bool


class Ladder:
    """Points (h, b): a first guess, then a rough minimum for each higher rung of k.

    The rungs are kept, so a grid of k climbs only once, and the result for one k does
    not depend on which others were solved.
    """

    def __init__(self, guess: Guess) -> None:
        # A power of 2, so that problems share their tables of f_k.
        self._first_k = 2.0 ** round(np.log2(guess.k))
        self.points = [np.append(guess.normal, 0.0)]

    def k(self, rung: int) -> float:
        return self._first_k * _RUNG_RATIO**rung

    def rung_below(self, k: float) -> int:
        return max(0, int(np.log(k / 2 / self._first_k) / np.log(_RUNG_RATIO)))


class FlipProblem:
    """Two weighted classes, in which each row stands for `counts` points.

    Attributes
    ----------
    starts : list of Ladder
        The difference of the class means, and a second guess for uneven features.
    is_flat : bool
        Whether the points lie so that the objective has no useful slope.
    natural_k : float
        What ``k="auto"`` means.
    features_per_point : float
        d / N, of the features that vary.
    is_unequal : bool
        Whether one class has clearly more of the weight.
    shift : str
        The kind of shift, with ``"auto"`` resolved.
    """

    def __init__(
        self,
        X: Matrix,
        signs: FloatArray,
        weights: FloatArray,
        counts: FloatArray,
        options: Options,
    ) -> None:
        self.signs, self.weights = signs, weights / weights.sum()
        self.counts, self.options = counts, options
        self.spread = ClassSpread(X, signs, self.weights, options.center)
        self.rows = self.spread.rows
        self.starts = [Ladder(guess) for guess in first_guesses(self.spread)]
        self.is_flat = defeats_gradients(self.spread, self.weights)
        self.roams = options.shift in ("auto", "free", "intercept")
        imbalance, n_samples = abs(self.weights @ signs), sample_size(counts)
        self.natural_k = natural_k(self.spread, n_samples, (1 - imbalance) / 2)
        self.features_per_point = self.spread.n_used / n_samples
        self.is_unequal = imbalance > _NEARLY_BALANCED
        self.shift = options.shift
        if self.shift == "auto":
            fewer = min(sample_size(counts * (signs == sign)) for sign in (-1, 1))
            is_wary = self.is_unequal or fewer < self.spread.n_used
            self.shift = "intercept" if is_wary else "free"
        self._floor = LOSS_FLOOR
        if self.shift == "intercept":
            self._floor += _NOISE_FLOOR * min(1, self.features_per_point)

    def climb(self, ladder: Ladder, k: float) -> FloatArray:
        """Return a rough minimum in (h, b) on the rung below k.

        With unequal classes and small k, the best value comes from sending z far away
        and predicting the larger class, and no gradient leads back from there. Equal
        weights on the classes make that classifier worthless, so the climb uses them.
        """
        top = ladder.rung_below(k)
        weights = self.spread.balanced if self.roams else self.weights
        for rung in range(len(ladder.points), top + 1):
            ladder.points.append(self.step(ladder.points[-1], ladder.k(rung), weights))
        return ladder.points[top]

    def step(self, point: FloatArray, k: float, weights: FloatArray) -> FloatArray:
        """Return a rough minimum in (h, b) near `point`."""
        objective = self._objective(weights, k)
        found = self._minimize(
            objective, point, self.roams, _RUNG_TOL, max_iter=_RUNG_MAX_ITER
        )
        return np.append(unit(found.point[:-1]), found.point[-1])

    def descend(self, point: FloatArray, k: float) -> FlipSolution:
        """Descend from (h, b) in all the unknowns that the kind of shift allows."""
        _, _, reach, tol, max_iter = self.options
        shift = self.shift
        weights = self.spread.balanced if shift == "intercept" else self.weights
        objective = self._objective(weights, k)
        if shift in ("free", "ball"):
            objective = ShiftObjective(self.rows, self.signs, weights, k, reach)
            point = np.append(point, np.zeros(point.size - 1))
        moves_b = shift not in ("fixed", "off")
        # The intercept is refitted as if h were at a minimum, which one step can miss.
        min_iter = min(2, max_iter) if shift == "intercept" else 0
        found = self._minimize(
            objective, point, moves_b, tol, max_iter=max_iter, min_iter=min_iter
        )
        point, loss = found.point, objective.loss(found.value)
        if shift == "intercept":
            unshared = self._unshared(k)
            point, loss = refit_intercept(objective, point, self.weights, unshared)
        normal, z = objective.solution(point)
        return FlipSolution(normal, z, loss, found.n_iter, found.converged)

    def reweigh(self, solution: FlipSolution, k: float, steps: int) -> FlipSolution:
        """Take at most so many steps in (h, b) from `solution`, at the true weights."""
        b = solution.normal @ (solution.shift - self.rows.center) / self.rows.radius
        objective = self._objective(self.weights, k)
        point = np.append(solution.normal, b)
        found = self._minimize(objective, point, True, self.options.tol, max_iter=steps)
        normal, z = objective.solution(found.point)
        loss = objective.loss(found.value)
        return solution._replace(normal=normal, shift=z, objective=loss)

    def scores(self, solution: FlipSolution) -> FloatArray:
        """Return h·(x - z) for each point."""
        offset = solution.normal @ (solution.shift - self.rows.center)
        return self.rows.project(solution.normal) - offset

    def error(self, scores: FloatArray) -> float:
        """Return the weight of the points whose `scores` are on the wrong side."""
        return round(float(self.weights @ (self.signs * scores <= 0)), 12)

    def _unshared(self, k: float) -> FloatArray:
        """Return the part of each point's pull on h that no other point would supply.

        A feature stays its own if no other point uses it, as with a rare word, or if k
        is so small that the loss is too straight for the others to respond.
        """
        shares, n_samples = self.spread.shares, sample_size(self.counts)
        own = np.maximum(np.exp(-n_samples * shares), 1 / (1 + 2 * k * shares))
        return own @ shares / (shares.sum() or 1.0) / np.maximum(self.counts, 1)

    def _objective(self, weights: FloatArray, k: float) -> InterceptObjective:
        return InterceptObjective(self.rows, self.signs, weights, k, floor=self._floor)

    def _minimize(
        self,
        objective: InterceptObjective,
        point: FloatArray,
        moves_b: bool,
        tol: float,
        **limits: int,
    ) -> Minimum:
        # In h, the Hessian is about a multiple of I + k·(second moment of the unit
        # vectors towards the points), and the wall of a small ball adds curvature in
        # b and v. The scales invert its diagonal.
        k, d = objective.k, self.spread.shares.size
        wall = self.rows.radius / self.options.reach
        scales = np.full(point.size, 1 / (1 / _SLIDE + wall))
        scales[:d] = 1 / (1 + k * self.spread.shares)
        scales[d] = 1 / (1 + k + np.sqrt(k) * wall) if moves_b else 0.0
        tol *= _SLACK if self.shift == "intercept" else 1
        return minimize(objective, point, scales, tol=tol, **limits)
