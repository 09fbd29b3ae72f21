"""A data matrix seen from a new origin, without a shifted copy of it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import assert_all_finite

from flipteach._types import FloatArray, IntArray, Matrix
from flipteach.classifiers._flip.engine.csr import SquaredBlocks

# Entries in a block of rows: few enough to stay in the processor's cache.
_BLOCK_SIZE = 2**19
# A centre this many radii from the origin costs x·v - c·v as much in precision.
_FAR = 100.0
# Summaries that only guide the search come from a sample of about this many entries.
_SAMPLE_SIZE = 2**18
_FEWEST_SAMPLED_ROWS = 100
# A difference below this fraction of its terms is taken for 0.
_CANCELLED = 1e-11

Vectors = Sequence[FloatArray]
# Some rows, their entries, and the transpose, which a sparse matrix is slow to make.
_Block = tuple[slice, Matrix, Matrix]


class CenteredRows:
    """The rows x - `center` of a dense or CSR matrix.

    Products expand into x·v - c·v. Where that would lose digits, far from the origin
    or in single precision, each block of rows is centred in double precision first.

    Attributes
    ----------
    squared_norms : ndarray of shape (n_samples,)
        ‖x - center‖² for each row.
    radius : float
        The weighted geometric mean of the lengths that are not 0, or 1 if all are.
    """

    squared_norms: FloatArray
    radius: float

    def __init__(self, X: Matrix, center: FloatArray, weights: FloatArray) -> None:
        self.center = self._offset = center
        self._X, self._weights = X, weights
        self._stored: list[_Block] = []
        with np.errstate(over="ignore", invalid="ignore"):
            if sparse.issparse(X):
                self._stored = [(slice(None), X, X.T)]
            elif X.dtype == np.float64:
                self._stored = [(rows, X[rows], X[rows].T) for rows in _block_slices(X)]
            else:
                self._avoid_cancellation()
            self._measure()
            if np.linalg.norm(self._offset) > _FAR * self.radius:
                self._avoid_cancellation()
                self._measure()
        if not np.isfinite(self.radius):
            assert_all_finite(X, input_name="X")
        if self.radius == 0 and not 0 < X.max() - X.min() < 1e-100:
            self.radius = 1.0
        if not 1e-100 < self.radius < 1e100:
            raise ValueError(
                "The distances between the rows of X are too large or too small to "
                "square in floating point. Rescale X."
            )

    def sweep(
        self,
        vectors: Vectors,
        respond: Callable[[slice, Vectors], tuple[Vectors, Sequence[float]]],
    ) -> tuple[Vectors, FloatArray]:
        """Multiply by the centred matrix and by its transpose, in one pass over it.

        For each block of rows, `respond` gets their products with each of `vectors`.
        It returns coefficients c of the same shape, and some numbers to be totalled.
        Return Σ c (x - center) for each vector, and the totals: first each Σ c, then
        those of the numbers.
        """
        sums: list[Any] = [0.0] * len(vectors)
        totals: Any = 0.0
        for rows, block, transpose in self._blocks():
            products = [_times(block, v) - v.dot(self._offset) for v in vectors]
            coefficients, numbers = respond(rows, products)
            for index, c in enumerate(coefficients):
                sums[index] += _times(transpose, c)
            totals += np.array([*map(np.add.reduce, coefficients), *numbers])
        return [s - totals[i] * self._offset for i, s in enumerate(sums)], totals

    def project(self, vector: FloatArray) -> FloatArray:
        """Return v·(x - center) for each row x."""
        parts = [_times(block, vector) for _, block, _ in self._blocks()]
        return np.concatenate(parts) - vector @ self._offset

    def second_moments(self, direction: FloatArray) -> tuple[FloatArray, float]:
        """Return the mean squared cosine of a row with each axis, and with `direction`.

        A short row counts as one radius long, so that a few cannot dominate.
        """
        lengths = np.maximum(self.squared_norms, self.radius**2)
        factors = self._weights / lengths
        shares = np.zeros(direction.size)
        if sparse.issparse(self._X):
            for rows, block, squares in self._squares:
                means = factors[rows] @ block
                shares += factors[rows] @ squares - 2 * self._offset * means
            baseline = factors.sum() * self._offset**2
            shares += baseline
            shares[shares < _CANCELLED * baseline] = 0
            along = float(factors @ self.project(direction) ** 2)
        else:
            sample, along = self._sample(), 0.0
            mass = self._weights[sample].sum()
            factors /= mass
            for part in _slices(sample.size, 1 + _SAMPLE_SIZE // 4 // direction.size):
                block = self._X[sample[part]] - self.center
                along += factors[sample[part]] @ (block @ direction) ** 2
                shares += factors[sample[part]] @ np.square(block, out=block)
        # A constant feature differs from its own mean by a rounding error.
        shares[shares < (_CANCELLED * self.center / self.radius) ** 2] = 0
        return shares, float(along)

    def _sample(self) -> IntArray:
        """Return evenly spaced rows, or all if a sample could miss a rare feature."""
        rows = np.flatnonzero(self._weights)
        wanted = max(_FEWEST_SAMPLED_ROWS, _SAMPLE_SIZE // self.center.size)
        if rows.size < 2 * wanted:
            return rows
        sample = rows[:: rows.size // wanted]
        return sample if np.mean(self._X[sample[::8]] == 0) < 0.1 else rows

    def _measure(self) -> None:
        offset = self._offset
        norms = self.squared_norms = np.full(self._X.shape[0], offset @ offset)
        if sparse.issparse(self._X):
            ones, self._squares = np.ones(offset.size), SquaredBlocks(self._X)
            for rows, block, squares in self._squares:
                norms[rows] += squares @ ones - 2 * (block @ offset)
        else:
            for rows, block, _ in self._blocks():
                norms[rows] += np.vecdot(block, block) - 2 * (block @ offset)
        norms[norms < _CANCELLED * (offset @ offset)] = 0
        counted = self._weights
        if not norms.all():
            counted, norms = counted[norms != 0], norms[norms != 0]
        mass = counted.sum()
        self.radius = float(np.exp(counted @ np.log(norms) / mass / 2)) if mass else 0.0

    def _avoid_cancellation(self) -> None:
        if not sparse.issparse(self._X):
            self._stored, self._offset = [], np.zeros_like(self.center)
            return
        # A column whose mean dwarfs its spread has few zeros, so centring adds little.
        X = sparse.csr_array(self._X)
        stored = np.bincount(X.indices, minlength=X.shape[1])
        moved = np.where(2 * stored > X.shape[0], self.center, 0.0)
        ones = sparse.csr_array(np.ones((X.shape[0], 1)))
        self._X = X = X - ones @ sparse.csr_array(moved[None])
        self._stored, self._offset = [(slice(None), X, X.T)], self.center - moved

    def _blocks(self) -> Iterable[_Block]:
        """Return blocks of rows, from which the offset is still to be subtracted."""
        return self._stored or (
            (rows, block, block.T)
            for rows in _block_slices(self._X)
            for block in [self._X[rows] - self.center]
        )


def class_sums(X: Matrix, members: FloatArray) -> FloatArray:
    """Return ``members @ X`` in double precision, without converting all of X.

    `members` has a row of weights for each of two classes, and no point is in both.
    """
    if X.dtype == np.float64 and sparse.issparse(X):
        return np.array([X.T @ weights for weights in members])
    if X.dtype == np.float64 and X.size > _BLOCK_SIZE and X.flags.c_contiguous:
        # As a sparse matrix, `members` adds each row to its own class only.
        parts = members[0] + members[1], members[1] > 0, np.arange(len(X) + 1)
        return sparse.csc_array(parts, shape=members.shape) @ X
    sums = np.zeros((2, X.shape[1]))
    with np.errstate(over="ignore", invalid="ignore"):
        for rows in _block_slices(X):
            block = X[rows].astype(np.float64, copy=False)
            sums += [block.T @ weights for weights in members[:, rows]]
    return sums


def scores(X: Matrix, normals: FloatArray) -> FloatArray:
    """Return ``X @ normals.T`` in double precision, without converting all of X."""
    if X.dtype == np.float64:
        return X @ normals.T
    return np.vstack([X[rows] @ normals.T for rows in _block_slices(X)])


def _times(block: Matrix, vector: FloatArray) -> FloatArray:
    if not (vector[0] or vector.any()):  # The first move of z is 0, and needs no pass.
        return np.zeros(block.shape[0])
    # A vector of higher precision would have the whole block converted.
    return block @ vector.astype(block.dtype, copy=False)


def _block_slices(X: Matrix) -> list[slice]:
    return _slices(X.shape[0], 1 + _BLOCK_SIZE * X.shape[0] // max(X.size, 1))


def _slices(n_rows: int, height: int) -> list[slice]:
    return [slice(start, start + height) for start in range(0, n_rows, height)]
