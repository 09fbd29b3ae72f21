"""Limited-memory BFGS with a preconditioner and a cap on the length of a step.

SciPy's L-BFGS-B, behind an adapter, reaches the same objectives. This one stays since
fits with SciPy's took 1.1 to 1.45 times as long, and failed scikit-learn's check that
whole weights give the same fit as repeated rows.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from flipteach._types import FloatArray

_MEMORY = 8
_MAX_TRIALS = 20
# The constants of the weak Wolfe conditions.
_SUFFICIENT_DECREASE, _SUFFICIENT_FLATTENING = 1e-4, 0.9


class Evaluation(NamedTuple):
    """A function at one point. `curvature` is the rough size of its Hessian."""

    value: float
    gradient: FloatArray
    curvature: float


class Minimum(NamedTuple):
    """Where a search ended."""

    point: FloatArray
    value: float
    n_iter: int
    converged: bool


Function: TypeAlias = Callable[[FloatArray], Evaluation]
_History: TypeAlias = deque[tuple[FloatArray, FloatArray, float]]


def minimize(
    function: Function,
    start: FloatArray,
    scales: FloatArray | float = 1.0,
    *,
    tol: float,
    max_iter: int,
    min_iter: int = 0,
) -> Minimum:
    """Descend from `start`, in steps of length at most 1.

    `scales` is the diagonal of the inverse Hessian, roughly and up to a factor; a scale
    of 0 holds its unknown fixed. The search has converged when the next step promises
    less than `tol` and the last one gained less than ten times that, or when not even
    a short step downhill gains.
    """
    point, here = start, function(start)
    history: _History = deque(maxlen=_MEMORY)
    factor, gain = 1 / here.curvature, np.inf
    for n_iter in range(max_iter + 1):
        direction = _direction(here.gradient, history, scales, factor)
        promise = -here.gradient.dot(direction) / 2
        if (
            promise < tol and gain < 10 * tol and n_iter >= min_iter
        ) or promise < 1e-15:
            return Minimum(point, here.value, n_iter, converged=True)
        if n_iter == max_iter:
            break
        step, there = _line_search(function, point, here, direction)
        gain = here.value - there.value
        if gain == 0 and not history:
            return Minimum(point, here.value, n_iter, converged=True)
        change = there.gradient - here.gradient
        bend = float(step.dot(change))
        if bend > 0:
            history.append((step, change, bend))
            factor = bend / float(change.dot(scales * change))
        else:
            history.clear()
        point, here = point + step, there
    return Minimum(point, here.value, max_iter, converged=False)


def _direction(
    gradient: FloatArray, history: _History, scales: FloatArray | float, factor: float
) -> FloatArray:
    """Return the quasi-Newton step, by the two-loop recursion."""
    direction, shares = -gradient, []
    for step, change, bend in reversed(history):
        shares.append(step.dot(direction) / bend)
        direction -= shares[-1] * change
    direction = factor * (scales * direction)
    for step, change, bend in history:
        direction += (shares.pop() - change.dot(direction) / bend) * step
    return direction


def _line_search(
    function: Function, point: FloatArray, here: Evaluation, direction: FloatArray
) -> tuple[FloatArray, Evaluation]:
    """Return a step downhill and the function there; the step is 0 if none is found."""
    slope = here.gradient.dot(direction)
    longest = direction.dot(direction) ** -0.5
    length, too_long = min(1.0, longest), np.inf
    accepted, best = 0.0, here
    for _ in range(_MAX_TRIALS):
        there = function(point + length * direction)
        if there.value < here.value + _SUFFICIENT_DECREASE * length * slope:
            accepted, best = length, there
            flatter = there.gradient.dot(direction) >= _SUFFICIENT_FLATTENING * slope
            if flatter or length == longest:
                break
        else:
            too_long = length
        if too_long == np.inf:
            length = min(4 * length, longest)
        else:
            length = accepted + (too_long - accepted) / 3
    return accepted * direction, best
