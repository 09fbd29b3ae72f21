"""The flip classifier with k chosen by cross-validation."""

import copy
from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import get_scorer
from sklearn.model_selection import check_cv
from sklearn.utils.parallel import Parallel, delayed

from flipteach._types import FloatArray, IntArray, Matrix
from flipteach._validation import as_count, as_vector
from flipteach.classifiers._flip.engine.centered import scores
from flipteach.classifiers._flip.estimator import minimise, warn_unless_converged
from flipteach.classifiers._flip.options import checked_options
from flipteach.classifiers._flip.start import LARGEST_K, two_digits
from flipteach.classifiers._flip.training_set import TrainingSet, checked_counts
from flipteach.classifiers._linear import LinearClassifier, winners
from flipteach.classifiers._scales import warn_if_uneven


class FlipClassifierCV(LinearClassifier):
    """A `FlipClassifier` that chooses k by cross-validation.

    On each fold the values of k share one continuation, so each is warm-started from
    the stage below it, and gets the same fit as it would get alone. The best mean
    score wins, a tie goes to the smaller k, and that k is refitted on all the data.

    Parameters
    ----------
    ks : int or array_like, default=10
        The values of k, or how many to take from a geometric grid that is scaled to
        the data. The grid runs from a k at which the loss is nearly linear over the
        cosines to at least 8 times the ``"auto"`` of `FlipClassifier`.
    cv : int, splitter or iterable of (train, test) indices, default=5
        The folds, as in scikit-learn. A number gives stratified folds.
    scoring : str or callable, optional
        A scikit-learn scorer; the default is accuracy. If the points or the classes
        are weighted, it receives the product of the two as ``sample_weight``.
    shift, center, radius, class_weight, tol, max_iter
        As in `FlipClassifier`.
    n_jobs : int, optional
        How many folds are fitted at once.
    verbose : bool or int, default=False
        Whether to show progress over the folds, on standard error.

    Attributes
    ----------
    k_ : float
        The chosen k.
    ks_ : ndarray of shape (n_ks,)
        The values that were tried, in increasing order.
    scores_ : ndarray of shape (n_folds, n_ks)
        The score of each on each fold.
    classes_, coef_, intercept_, shift_, objective_, n_iter_
        As in `FlipClassifier`, for the fit on all the data.

    Examples
    --------
    >>> from sklearn.datasets import load_breast_cancer
    >>> from sklearn.pipeline import make_pipeline
    >>> from sklearn.preprocessing import StandardScaler
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> model = make_pipeline(StandardScaler(), FlipClassifierCV(ks=[2, 100]))
    >>> model.fit(X[:400], y[:400])[-1].k_
    100.0
    >>> model.score(X[400:], y[400:]) > 0.95
    True
    """

    _accepts_sparse = True
    _dtypes = (np.float64, np.float32)

    def __init__(
        self,
        ks: int | ArrayLike = 10,
        *,
        cv: Any = 5,
        scoring: str | Callable[..., float] | None = None,
        shift: str = "auto",
        center: ArrayLike | None = None,
        radius: float | None = None,
        class_weight: Mapping[Any, float] | str | None = None,
        tol: float = 1e-4,
        max_iter: int = 1000,
        n_jobs: int | None = None,
        verbose: bool | int = False,
    ) -> None:
        self.ks = ks
        self.cv = cv
        self.scoring = scoring
        self.shift = shift
        self.center = center
        self.radius = radius
        self.class_weight = class_weight
        self.tol = tol
        self.max_iter = max_iter
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _scores(self, X: Matrix) -> FloatArray:
        return scores(X, self.coef_) + self.intercept_

    def fit(
        self,
        X: Matrix,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """Score each k on the folds, then fit the best on all the data.

        Parameters
        ----------
        X : array_like or sparse matrix of shape (n_samples, n_features)
            The points.
        y : array_like of shape (n_samples,)
            Their labels, of two or more classes.
        sample_weight : array_like of shape (n_samples,), optional
            How many times each point counts, as in `FlipClassifier.fit`.
        groups : array_like of shape (n_samples,), optional
            The groups, for a splitter that takes them.

        Returns
        -------
        self
            The fitted classifier.
        """
        X, signs = self._binary_problems(X, y, ensure_all_finite=False)
        counts = checked_counts(sample_weight, X.shape[0])
        options = checked_options(self, X.shape[1])
        training = TrainingSet(self, X, signs, counts, options)
        warn_if_uneven(X)
        self.ks_ = _grid(self.ks, training)
        labels = self.classes_[training.classes]
        cv = check_cv(self.cv, labels, classifier=True)
        if not (folds := list(cv.split(X, labels, groups))):
            raise ValueError("cv gave no folds. A generator serves for one fit only.")
        # The workers get a copy without cv, since a generator cannot be pickled.
        worker = copy.copy(self).set_params(cv=None)
        run = Parallel(self.n_jobs, return_as="generator" if self.verbose else "list")
        jobs = run(delayed(worker._score_fold)(training, *fold) for fold in folds)
        outcomes = list(self._progress(jobs, "fold", len(folds)))
        self.scores_ = np.array([scores for scores, _ in outcomes])
        means = self.scores_.mean(axis=0)
        if not np.isfinite(means).all():
            raise ValueError(f"scoring={self.scoring!r} is undefined on some fold.")
        self.k_ = float(self.ks_[np.argmax(means >= means.max() - 1e-12)])
        solutions = [minimise(problem, self.k_) for problem in training.problems]
        training.store(solutions, self)
        converged = [flag for _, flags in outcomes for flag in flags]
        warn_unless_converged(self, converged + [each.converged for each in solutions])
        return self

    def _score_fold(
        self, whole: TrainingSet, train: IntArray, test: IntArray
    ) -> tuple[list[float], list[bool]]:
        """Return the score of each k on one fold, and which descents converged."""
        classes, weights = whole.classes, whole.weights
        # A fold may come as masks, or with indices that count from the end.
        train, test = np.arange(classes.size)[train], np.arange(classes.size)[test]
        # Held-out rows get weight 0, which spares a copy of the training rows.
        kept = whole.counts * np.bincount(train, minlength=classes.size)
        if np.unique(classes[kept * weights > 0]).size < 2 or not weights[test].any():
            sizes = np.bincount(classes[weights > 0], minlength=self.classes_.size)
            raise ValueError(
                "A fold has fewer than two classes to train on, or nothing to test on. "
                f"The classes {self.classes_.tolist()} have {sizes.tolist()} members "
                "with any weight. Use more data or other folds, or FlipClassifier."
            )
        training = TrainingSet(self, whole.X, whole.signs, kept, whole.options)
        scorer = get_scorer(self.scoring or "accuracy")
        held_out, truth = whole.X[test], self.classes_[classes[test]]
        weighting = {"sample_weight": weights[test]} if np.ptp(weights) else {}
        model, scores, converged = copy.copy(self), [], []
        model.__dict__.pop("feature_names_in_", None)  # Held-out rows have no names.
        for k in self.ks_:
            solutions = [minimise(problem, k) for problem in training.problems]
            training.store(solutions, model)
            converged += [solution.converged for solution in solutions]
            if self.scoring is None:  # A scorer's checks take longer than a small fit.
                hits = winners(model._scores(held_out)) == classes[test]
                scores.append(np.average(hits, weights=weights[test]))
            else:
                scores.append(scorer(model, held_out, truth, **weighting))
        return scores, converged


def _grid(ks: int | ArrayLike, training: TrainingSet) -> FloatArray:
    if np.ndim(ks):
        return np.unique(as_vector(ks, "ks", at_least=1, at_most=LARGEST_K))
    size = as_count(ks, "ks, unless it is a list,", at_least=2)
    problem = training.problems[0]
    low = max(2.0, problem.starts[0].k(0) / 4)
    high = min(8 * max(problem.natural_k, 4 * low), LARGEST_K)
    return np.unique([two_digits(k) for k in np.geomspace(low, high, size)])
