"""From a user's weighted classes to two-class problems, and back to one classifier."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from flipteach._types import FloatArray, Matrix
from flipteach._validation import as_choice, as_vector
from flipteach.classifiers._flip.continuation import FlipProblem, FlipSolution
from flipteach.classifiers._flip.engine.centered import scores
from flipteach.classifiers._flip.engine.csr import without_empty_columns
from flipteach.classifiers._flip.multiclass import combine_scores
from flipteach.classifiers._flip.options import Options
from flipteach.classifiers._flip.start import sample_size


class TrainingSet:
    """The points, a row of ±1 `signs` for each two-class problem, and their `counts`.

    NaN in X is refused when the rows are measured, which spares `fit` a pass over X.

    Attributes
    ----------
    classes : ndarray of shape (n_samples,)
        The position of each point's label in ``classes_``.
    weights : ndarray of shape (n_samples,)
        The weight of each point in the objective: its count times its class's weight.
    problems : list of FlipProblem
        One for two classes, and otherwise one for each class that has any weight.
    """

    def __init__(
        self,
        model: Any,
        X: Matrix,
        signs: FloatArray,
        counts: FloatArray,
        options: Options,
    ) -> None:
        self.X, self.signs, self.counts, self.options = X, signs, counts, options
        self.classes = (signs[0] > 0) * 1 if len(signs) == 1 else signs.argmax(axis=0)
        self.weights = _weighted(counts, self.classes, model)
        self._present = (signs > 0) @ (self.weights > 0)
        self._columns: Any = slice(None)
        # A hashed vocabulary can leave nearly all of a million columns empty.
        if sparse.issparse(X) and X.nnz < 2 * X.shape[1] and options.center is None:
            self._columns, X = without_empty_columns(X)
        self.problems = [
            FlipProblem(X, row, self._against_the_rest(row), counts, options)
            for row in signs[self._present]
        ]

    def store(self, solutions: Sequence[FlipSolution], model: Any) -> None:
        """Set the fitted attributes of `model`, from a solution of each problem."""
        normals, shifts = np.zeros((2, len(self.signs), self.X.shape[1]))
        objectives = np.zeros(len(self.signs))
        for row, solution in zip(np.flatnonzero(self._present), solutions, strict=True):
            normals[row, self._columns], shifts[row, self._columns] = solution[:2]
            objectives[row] = solution.objective
        coef, intercept = normals, 0.0 - np.vecdot(normals, shifts)
        if len(self.signs) > 1:
            mixing, offsets = combine_scores(
                scores(self.X, coef) + intercept,
                self.classes,
                self.weights * (sample_size(self.counts) / self.weights.sum()),
                fit_intercept=self.options.shift != "off",
            )
            coef, intercept = mixing @ coef, mixing @ intercept + offsets
        model.coef_, model.intercept_, model.shift_ = coef, intercept, shifts.copy()
        model.objective_ = objectives
        model.n_iter_ = max(1, *(solution.n_iter for solution in solutions))

    def _against_the_rest(self, row: FloatArray) -> FloatArray:
        if len(self.signs) == 1:
            return self.weights
        # One class of many is so outnumbered that it would be given away.
        inside, outside = self.weights @ (row > 0), self.weights @ (row < 0)
        return self.weights / np.where(row > 0, inside, outside)


def checked_counts(sample_weight: ArrayLike | None, n_samples: int) -> FloatArray:
    """Return how many times each point counts."""
    if sample_weight is None:
        return np.ones(n_samples)
    if np.ndim(np.asarray(sample_weight)) == 0:
        sample_weight = np.full(n_samples, sample_weight)
    counts = as_vector(sample_weight, "sample_weight", at_least=0)
    if counts.size != n_samples:
        raise ValueError(
            f"sample_weight has {counts.size} weights for {n_samples} points."
        )
    if not counts.any():
        raise ValueError("Every sample_weight is zero; at least one must not be.")
    return counts


def _weighted(counts: FloatArray, classes: Any, model: Any) -> FloatArray:
    labels, class_weight = model.classes_.tolist(), model.class_weight
    totals = np.bincount(classes, counts, len(labels))
    if isinstance(class_weight, Mapping):
        unknown = [label for label in class_weight if label not in labels]
        if unknown and any(label not in class_weight for label in labels):
            raise ValueError(
                f"class_weight names {unknown}, but the classes are {labels}."
            )
        given = [class_weight.get(label, 1.0) for label in labels]
        factors = as_vector(given, "class_weight", at_least=0)
    elif as_choice(class_weight, "class_weight", [None, "balanced"]):
        factors = 1 / np.where(totals > 0, totals, np.inf)
    else:
        factors = np.ones(len(labels))
    if np.count_nonzero(totals * factors) < 2:
        raise ValueError(
            "Fewer than two classes have any weight among the training points; "
            "one class cannot be told from nothing."
        )
    return counts if class_weight is None else counts * factors[classes]
