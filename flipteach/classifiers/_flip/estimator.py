"""The classifier that minimises the mean flipping probability."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from flipteach._types import FloatArray, Matrix
from flipteach._validation import as_choice, as_float
from flipteach._warnings import warn_caller
from flipteach.classifiers._flip.auto_shift import reweighed_if_better
from flipteach.classifiers._flip.continuation import FlipProblem, FlipSolution
from flipteach.classifiers._flip.engine.centered import scores
from flipteach.classifiers._flip.options import checked_options
from flipteach.classifiers._flip.rivals import best_with_rivals
from flipteach.classifiers._flip.start import LARGEST_K
from flipteach.classifiers._flip.training_set import TrainingSet, checked_counts
from flipteach.classifiers._linear import LinearClassifier
from flipteach.classifiers._scales import warn_if_uneven


class FlipClassifier(LinearClassifier):
    r"""A linear classifier that minimises the mean flipping probability.

    It predicts by the sign of :math:`h^\top (x - z)`, where the normal :math:`h` and
    the shift :math:`z` are a local minimum of

    .. math::

        \frac1N \sum_n f_k(a_n), \qquad
        a_n = \frac{y_n h^\top (x_n - z)}{\|h\| \, \|x_n - z\|}.

    The loss :math:`f_k` is at most 1, so a wrong label has a bounded cost. Small k
    weighs every point, and large k approaches the zero-one loss.

    Parameters
    ----------
    k : float or "auto", default="auto"
        The dimension of the projection, any real number from 1 to 10²⁴. ``"auto"`` is
        min(p N, max(200, √(N d))) for standardised features, and more for uneven ones
        such as word counts. Here p is the smaller class's share of the weight, or 1/2
        with several classes. It is a rule of thumb, and too large for a weak signal.
    shift : {"auto", "free", "intercept", "ball", "off"}, default="auto"
        Where z may lie. ``"free"`` is anywhere, as in the paper. ``"ball"`` is within
        `radius` of `center`, and ``"off"`` is the origin. ``"intercept"`` is meant for
        a rare class or many features, and ``"auto"`` chooses between it and
        ``"free"``. The notes describe those two.
    center : array_like of shape (n_features,), optional
        Where z starts. The default is the midpoint of the class means, with wild
        points weighted down. The risk bound for a shift in a ball holds only for a
        centre and a radius that were chosen before the sample.
    radius : float, optional
        The radius of the ball, in the units of X. With 0, z stays at `center`.
    class_weight : dict or "balanced", optional
        A factor on the loss of each class. ``"balanced"`` makes their totals equal.
    tol : float, default=1e-4
        A descent stops when a step promises less than this fraction of the objective
        (plus 0.01), and the last step gained less than ten times as much. Wherever the
        fit of ``"intercept"`` is computed, `tol` counts ten times over, and
        0.3 min(1, d / N) is added to the 0.01.
    max_iter : int, default=1000
        The most steps in the last descent. Reaching it gives a ``ConvergenceWarning``.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The labels.
    coef_ : ndarray of shape (1, n_features) or (n_classes, n_features)
        With two classes, :math:`h`, of length 1.
    intercept_ : ndarray of shape (1,) or (n_classes,)
        With two classes, :math:`-h^\top z`.
    shift_ : ndarray of shape (1, n_features) or (n_classes, n_features)
        The shift :math:`z` of each two-class problem.
    objective_ : ndarray of shape (1,) or (n_classes,)
        The `flipteach.flipping.flip_objective` that each of them reached, with the
        mean weighted as the points and the classes are.
    k_ : float
        The value of k that was used.
    n_iter_ : int
        The most steps that a last descent took, and at least 1.

    See Also
    --------
    FlipClassifierCV : The same classifier, with k chosen by cross-validation.

    Notes
    -----
    The objective is not convex. The search starts from the difference of the class
    means and raises k in stages, and uses no random numbers. Where k is large and the
    classes overlap heavily, there are many local minima, and it can miss the lowest.
    On a line, as with one feature, it is the zero-one loss, which sorting minimises.
    Cosines depend on the units of the features, so standardise them first, or use
    tf-idf for text. A warning comes if the standard deviation of one feature is over 30
    times that of the median feature. It leaves out constant features and sparse input,
    and can miss a feature that is large in only a few rows.

    With a rare class the objective hardly constrains h, and the scores can rank no
    better than chance. With many features, each training point pulls the hyperplane
    towards itself, and the objective gives the smaller class away. So
    ``shift="intercept"`` departs from it: z moves along h only, h is fitted with the
    classes weighted equally, and the intercept alone is then fitted to the true
    weights, with a sharper loss.

    ``shift="auto"`` is ``"free"`` if each class has at least 45% of the weight and as
    many points as there are features. Otherwise it fits ``"intercept"``. With unequal
    classes it then takes up to 8 steps with the true weights, and keeps them if they
    lower the training error by over d / (50 N) plus a quarter of any fall in the AUC.
    So where only the error matters and the points are many, try ``"free"`` too.

    With several classes, each is fitted against the rest, the two sides weighted
    equally. A multinomial logistic model on those scores then gives `coef_` and
    `intercept_`.

    An array or a CSR matrix of single or double precision is used where it lies, and
    is never shifted as a whole or made dense.

    References
    ----------
    Kabán and Durrant, *Structure-aware error bounds for linear classification with the
    zero-one loss*, arXiv:1709.09782, 2017. The objective is their (3.7), over N.

    Examples
    --------
    >>> X = [[0, 0], [0, 2], [1, 1], [4, 0], [4, 2], [3, 1]]
    >>> model = FlipClassifier(k=5).fit(X, ["no"] * 3 + ["yes"] * 3)
    >>> abs(model.coef_).round(2), model.shift_.round(2)
    (array([[1., 0.]]), array([[2., 1.]]))
    >>> model.predict([[1.5, 7], [2.5, 7]]).tolist()
    ['no', 'yes']
    """

    _accepts_sparse = True
    _dtypes = (np.float64, np.float32)

    def __init__(
        self,
        k: float | str = "auto",
        *,
        shift: str = "auto",
        center: ArrayLike | None = None,
        radius: float | None = None,
        class_weight: Mapping[Any, float] | str | None = None,
        tol: float = 1e-4,
        max_iter: int = 1000,
    ) -> None:
        self.k = k
        self.shift = shift
        self.center = center
        self.radius = radius
        self.class_weight = class_weight
        self.tol = tol
        self.max_iter = max_iter

    def _scores(self, X: Matrix) -> FloatArray:
        return scores(X, self.coef_) + self.intercept_

    def fit(
        self, X: Matrix, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Minimise the objective.

        Parameters
        ----------
        X : array_like or sparse matrix of shape (n_samples, n_features)
            The points.
        y : array_like of shape (n_samples,)
            Their labels, of two or more classes.
        sample_weight : array_like of shape (n_samples,), optional
            How many times each point counts. Weights are repeats, so a weight of 10 on
            every row means ten times the data, and changes the automatic k and shift.
            Divide survey or importance weights by their mean.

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
        self.k_ = _chosen_k(self.k, training)
        # Two classes are one problem. With more, each stands against the rest.
        solutions = [minimise(problem, self.k_) for problem in training.problems]
        training.store(solutions, self)
        warn_unless_converged(self, [solution.converged for solution in solutions])
        return self


def minimise(problem: FlipProblem, k: float) -> FlipSolution:
    """Return a local minimum of `flipteach.flipping.flip_objective`."""
    # Start with h from one class mean to the other, and z midway between them.
    start = problem.starts[0]
    # At a large k the objective is a staircase, so follow its minimum up from small k.
    point = problem.climb(start, k)
    # The last descent is at k itself, and moves z as far as `shift` allows.
    solution = problem.descend(point, k)
    # Special cases: awkward features, then unequal classes.
    solution = best_with_rivals(problem, k, solution)
    return reweighed_if_better(problem, k, solution)


def warn_unless_converged(model: Any, converged: Sequence[bool]) -> None:
    """Give one warning for all the descents that ran out of steps."""
    if not all(converged):
        warn_caller(
            f"{type(model).__name__} did not converge within max_iter="
            f"{model.max_iter} iterations in {converged.count(False)} of "
            f"{len(converged)} descents. Standardise the features, or raise max_iter.",
            ConvergenceWarning,
        )


def _chosen_k(k: float | str, training: TrainingSet) -> float:
    if not isinstance(k, str):
        return as_float(k, "k", at_least=1, at_most=LARGEST_K)
    as_choice(k, "k, unless it is a number,", ["auto"])
    return training.problems[0].natural_k
