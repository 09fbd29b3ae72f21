"""Work on a CSR matrix that SciPy would do slowly, or on a whole copy."""

import copy
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from flipteach._types import IntArray, Matrix


def without_empty_columns(X: Matrix) -> tuple[IntArray, Matrix]:
    """Return the first column and all that have entries, and X on those alone."""
    used = np.zeros(X.shape[1], dtype=bool)
    used[0] = used[X.indices] = True
    columns = np.flatnonzero(used)
    places = np.empty(used.size, dtype=X.indices.dtype)
    places[columns] = np.arange(columns.size)
    parts = X.data, places.take(X.indices), X.indptr
    return columns, sparse.csr_array(parts, (X.shape[0], columns.size))


class SquaredBlocks:
    """Blocks of rows in double precision, each with the squares of its entries."""

    def __init__(self, X: Matrix) -> None:
        self._X, self._may_repeat = X, not X.has_canonical_format

    def __iter__(self) -> Iterator[tuple[slice, Matrix, Matrix]]:
        X, n_distinct = self._X, 0
        height = 1 + X.shape[0] // min(16, 1 + 2 * (X.nnz // 2**18))
        for first in range(0, X.shape[0], height):
            starts = X.indptr[first : first + height + 1]
            stored = slice(starts[0], starts[-1])
            parts = X.data[stored], X.indices[stored], starts - starts[0]
            block = sparse.csr_array(parts, (starts.size - 1, X.shape[1]), np.float64)
            if self._may_repeat:
                # Repeated entries must be summed first. Text vectorisers leave their
                # rows unsorted, and this sorts them several times faster than SciPy.
                block = block.tocsc()
                block.sum_duplicates()
            n_distinct += block.nnz
            squares = copy.copy(block)
            squares.data = block.data**2
            yield slice(first, first + height), block, squares
        self._may_repeat = n_distinct < X.nnz
