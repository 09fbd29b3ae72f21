"""The flipping probability for one k, tabulated for use inside an optimiser.

It is here for speed alone: with `flipteach.flipping.flip_probability` and its
derivative in its place, fits took 1.2 to 4.2 times as long.
"""

from functools import lru_cache

import numpy as np
from scipy import special

from flipteach._types import FloatArray
from flipteach.flipping import flip_probability_derivative

_N_PIECES = 512
# The table ends where 2 f_k(a) <= (1 - a²)^(k/2) has fallen to exp(-_DEPTH).
_DEPTH = 36.0


class FlipTable:
    """Cubic pieces that match f_k and its slope at evenly spaced cosines.

    The slope returned is the exact slope of the pieces, which a line search needs.
    """

    def __init__(self, k: float) -> None:
        reach = np.sqrt(-np.expm1(-2 * _DEPTH / k))
        nodes, width = np.linspace(-reach, reach, _N_PIECES + 1, retstep=True)
        # Student's form keeps its digits at the huge k that unscaled features need.
        with np.errstate(divide="ignore"):
            values = special.stdtr(k, -nodes * np.sqrt(k / (1 - nodes**2)))
        slopes, chords = flip_probability_derivative(nodes, k), np.diff(values) / width
        if k < 2:  # The true slope at ±1 is infinite.
            slopes[[0, -1]] = chords[[0, -1]]
        start, left, right = nodes[:-1], slopes[:-1], slopes[1:]
        # Hermite's cubic in a - start, multiplied out into powers of a.
        square = (3 * chords - 2 * left - right) / width
        cube = (left + right - 2 * chords) / width**2
        constant = values[:-1] - start * (left - start * (square - start * cube))
        linear = left - start * (2 * square - 3 * start * cube)
        pieces = np.c_[constant, linear, square - 3 * start * cube, cube]
        # Beyond the table, f_k is 1 on the left and 0 on the right.
        self._pieces = np.vstack([[1, 0, 0, 0], pieces, [0, 0, 0, 0]])
        self._width = width

    def __call__(self, a: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return f_k and its derivative at the cosines `a`."""
        place = a * (1 / self._width) + (_N_PIECES / 2 + 1)
        piece = np.minimum(np.maximum(place, 0), _N_PIECES + 1).astype(np.intp)
        constant, linear, square, cube = self._pieces.take(piece, 0, mode="clip").T
        # Horner's rule, for the value and the slope together.
        cube = cube * a
        square = square + cube
        linear = linear + square * a
        return constant + linear * a, linear + (square + cube) * a


@lru_cache(maxsize=128)
def flip_table(k: float) -> FlipTable:
    """Return the table for `k`. The folds of a cross-validation share it."""
    return FlipTable(k)
