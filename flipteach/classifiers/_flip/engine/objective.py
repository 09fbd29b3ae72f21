"""The logarithm of `flipteach.flipping.flip_objective`, and its gradient.

The unknowns are packed as (h, b) or (h, b, v). With u = h / ‖h‖, the shift is
z = center + radius · (b u + the part of v across u). So b alone places the hyperplane
and v only slides z within it. The two effects differ in size by a factor of about k,
and keeping them apart lets the optimiser scale each.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from flipteach._types import FloatArray
from flipteach.classifiers._flip.engine.centered import CenteredRows, Vectors
from flipteach.classifiers._flip.engine.lbfgs import Evaluation
from flipteach.classifiers._flip.engine.table import flip_table

#: Added inside the logarithm, so that a loss near 0 is not chased to many digits.
LOSS_FLOOR = 0.01
# Squared distances below this, in radii, are rounding noise.
_TOUCHING = 1e-12


@dataclass(frozen=True)
class InterceptObjective:
    """The objective in (h, b): z moves along h only. It costs two products with X."""

    rows: CenteredRows
    signs: FloatArray
    weights: FloatArray
    k: float
    floor: float = field(default=LOSS_FLOOR, kw_only=True)

    def __call__(self, point: FloatArray) -> Evaluation:
        """Return the value and the gradient."""
        h, radius = point[:-1], self.rows.radius
        length = math.sqrt(h.dot(h))
        u, offset = h / length, radius * point[-1]

        def respond(part: slice, products: Vectors) -> tuple[Vectors, list[float]]:
            scores = products[0] - offset
            squares = self.rows.squared_norms[part] - offset * (products[0] + scores)
            loss, pull, by_score, inward = self._terms(part, scores, squares)
            # Raising a point by 1 changes its squared distance by -2 · offset.
            by_height = by_score + offset * inward
            return [by_height], [loss, pull, inward.dot(products[0])]

        (by_u,), (total, loss, pull, moment) = self.rows.sweep([u], respond)
        by_b = radius * (moment - total)
        gradient = np.concatenate([_across(by_u, u) / length, [by_b]])
        return logarithm(loss, gradient, pull, self.floor)

    def solution(self, point: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return the unit normal and the shift that `point` stands for."""
        u = point[:-1] / np.linalg.norm(point[:-1])
        return u, self.rows.center + self.rows.radius * point[-1] * u

    def loss(self, value: float) -> float:
        """Return the mean flipping probability that a `value` stands for."""
        return max(math.exp(value) - self.floor, 0.0)

    def _terms(
        self, part: slice, scores: FloatArray, squares: FloatArray
    ) -> tuple[float, float, FloatArray, FloatArray]:
        """Take u·(x - z) and ‖x - z‖² for some of the points.

        Return their loss, their Σ |a f'(a)|, the derivative in the first argument, and
        -2 times that in the second.
        """
        distances = np.sqrt(np.maximum(squares, _TOUCHING * self.rows.radius**2))
        weights, signed_inverses = self.weights[part], self.signs[part] / distances
        cosines = scores * signed_inverses
        losses, slopes = flip_table(self.k)(cosines)
        slopes *= weights
        by_score = slopes * signed_inverses
        inward = by_score * cosines * signed_inverses
        return weights.dot(losses), -slopes.dot(np.abs(cosines)), by_score, inward


@dataclass(frozen=True)
class ShiftObjective(InterceptObjective):
    """The objective in (h, b, v), with z at most `reach` from the centre."""

    reach: float = np.inf

    def __call__(self, point: FloatArray) -> Evaluation:
        """Return the value and the gradient."""
        u, length, b, v, free_move = self._unpack(point)
        shrink, stretch = _fold(free_move, self.reach)
        move = shrink * free_move
        offset, squared_move = u @ move, move @ move

        def respond(part: slice, products: Vectors) -> tuple[Vectors, list[float]]:
            squares = self.rows.squared_norms[part] - 2 * products[1] + squared_move
            loss, pull, *slopes = self._terms(part, products[0] - offset, squares)
            return slopes, [loss, pull]

        (score_sum, inward_sum), (total, inward_total, loss, pull) = self.rows.sweep(
            [u, move], respond
        )
        by_move = inward_sum - inward_total * move - total * u

        # The chain rule, back through the fold and then through b u + v - (v·u) u.
        by_move = shrink * by_move + stretch * (by_move @ free_move) * free_move
        by_move *= self.rows.radius
        by_b = by_move @ u
        by_u = score_sum - total * move + (b - v @ u) * by_move - by_b * v
        gradient = np.concatenate(
            [_across(by_u, u) / length, [by_b], by_move - by_b * u]
        )
        return logarithm(loss, gradient, pull, self.floor)

    def solution(self, point: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return the unit normal and the shift that `point` stands for."""
        u, *_, free_move = self._unpack(point)
        return u, self.rows.center + _fold(free_move, self.reach)[0] * free_move

    def _unpack(
        self, point: FloatArray
    ) -> tuple[FloatArray, float, float, FloatArray, FloatArray]:
        d = point.size // 2
        h, b, v = point[:d], point[d], point[d + 1 :]
        length = float(np.sqrt(h @ h))
        u = h / length
        return u, length, b, v, self.rows.radius * (v + (b - v @ u) * u)


def logarithm(
    loss: float, gradient: FloatArray, pull: float, floor: float = LOSS_FLOOR
) -> Evaluation:
    """Pass to the logarithm, so that the tolerance is relative to the loss."""
    loss = max(loss, 0) + floor
    return Evaluation(math.log(loss), gradient / loss, pull / loss + 1e-6)


def _across(vector: FloatArray, u: FloatArray) -> FloatArray:
    return vector - vector.dot(u) * u


def _fold(move: FloatArray, reach: float) -> tuple[float, float]:
    """Fold space into a ball, by taking a length t to reach · sin(t / reach).

    A minimum on the sphere then becomes an ordinary smooth one. Return the factor s
    that multiplies `move`, and the c in the Jacobian s I + c · move moveᵀ.
    """
    squared_length = float(move @ move)
    angle = np.sqrt(squared_length) / reach
    if angle < 1e-8:
        return 1.0, 0.0
    shrink = np.sin(angle) / angle
    return shrink, (np.cos(angle) - shrink) / squared_length
