"""Where the search for a flip classifier starts, and which k suit the data."""

from typing import NamedTuple

import numpy as np

from flipteach._types import FloatArray
from flipteach.classifiers._flip.engine.spread import ClassSpread, unit

#: Past this k the loss is a step, to within the rounding error of a cosine.
LARGEST_K = 1e24
# Features count as unscaled when the mean share is this many times the median.
_UNEVEN = 10.0


class Guess(NamedTuple):
    """A unit normal, and the k up to which the loss is about linear in its cosines."""

    normal: FloatArray
    k: float


def first_guesses(spread: ClassSpread) -> list[Guess]:
    """Return the classifier of the nearer class mean.

    If the features are very uneven, the same after standardising follows, since the
    large ones hide the rest for good.
    """
    guesses = [_guess(unit(spread.difference), spread.mean_squared_cosine)]
    if spread.unevenness > _UNEVEN:
        floored = np.maximum(spread.shares, spread.typical_share)
        normal = unit(spread.difference / floored)
        guesses.append(_guess(normal, spread.rows.second_moments(normal)[1]))
    return guesses


def natural_k(spread: ClassSpread, n_samples: float, smaller_share: float) -> float:
    """Return a k that suits the size of the sample and the spread of its features.

    An SVM's ‖w‖² on unit vectors plays the part of k, and grows like the smaller class
    while the points are few for their dimension. Past that, real tables did best near
    √(N d), and well separated classes in few dimensions needed a few hundred. Where the
    median feature is smaller than the mean one, k rises to resolve it.
    """
    k = min(n_samples * smaller_share, max(200, np.sqrt(n_samples * spread.n_used)))
    return two_digits(np.clip(k * spread.unevenness, 2, LARGEST_K))


def sample_size(counts: FloatArray) -> float:
    """Return N, with whole weights as repeats and small weights as single points."""
    return float(max(counts.sum(), np.count_nonzero(counts)))


def two_digits(k: float) -> float:
    """Round a k that came from the data, so that rounding errors do not move it."""
    return float(f"{k:.2g}")


def _guess(normal: FloatArray, mean_squared_cosine: float) -> Guess:
    return Guess(normal, max(2.0, 1 / (mean_squared_cosine + 1 / LARGEST_K)))
