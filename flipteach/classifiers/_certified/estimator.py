"""A classifier that comes with a bound on its own risk."""

from copy import deepcopy
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MaxAbsScaler, StandardScaler
from sklearn.utils import Tags, get_tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from flipteach._types import FloatArray, Matrix, Seed
from flipteach._validation import (
    as_choice,
    as_delta,
    as_float,
    as_generator,
    as_labels,
    as_matrix,
    canonical,
)
from flipteach._warnings import warn_caller
from flipteach.bounds import Bound
from flipteach.classifiers._base import Classifier
from flipteach.classifiers._certified.flip_kl import SHARES, certify_by_flip_kl
from flipteach.classifiers._certified.holdout import (
    class_certificate,
    holdout_certificate,
)
from flipteach.classifiers._certified.pilot_map import PilotMap
from flipteach.classifiers._certified.split import Part, split
from flipteach.classifiers._certified.user_model import (
    dense,
    holds_frozen_step,
    hyperplane,
    untangled,
)

_PILOT_SIZES = {"flip-kl": 1 / 3, "holdout": 2 / 3}
_FROZEN = (
    "A FrozenEstimator is not fitted again on the pilot, so the certificate is void "
    "if it was fitted to any of the certifying points."
)


def _doubted(bound: Bound) -> Bound:
    return replace(bound, conditions=f"{bound.conditions}\n{_FROZEN}")


class CertifiedClassifier(Classifier):
    """A classifier with a certificate: a bound on the risk of its own `predict`.

    `fit` splits the data at random into a pilot part and a certifying part.

    Start with ``method="holdout"``. Any classifier is trained on the pilot alone, and
    its errors on the rest give the Clopper–Pearson bound, overall and for each class.

    With ``method="flip-kl"``, the default, the pilot fixes the map in which cosines are
    measured. The classifier is linear, and may be trained on the points that certify
    it. That certificate is usually two to four times as large, so use it only if those
    points are too few to spare. Choose before you look: to quote the better of the two,
    give each ``delta / 2``.

    .. warning::
       Anything that was fitted to the certifying points before `fit` voids the
       certificate, and nothing here can detect it. That includes steps that never see
       a label, such as scaling and PCA, and earlier steps of a `Pipeline` that ends in
       this classifier. Pass raw data, and hand those steps over as `preprocessing`.
       Resampling the rows to balance the classes voids it too. Keeping the best of M
       fits, seeds or settings, as `GridSearchCV` does, needs ``delta / M`` in each.

    Parameters
    ----------
    estimator : classifier or Pipeline, optional
        What to certify; a clone is fitted afresh. For flip-kl it must be linear, with
        ``coef_`` and ``intercept_``, and is trained on all the points, though the
        transformers of a pipeline are fitted on the pilot alone. By default flip-kl
        minimises its own bound, and hold-out fits a standardised logistic regression.
    method : {"flip-kl", "holdout"}, default="flip-kl"
        The kind of certificate. Flip-kl takes two classes only, and makes sparse input
        dense, which it refuses to do past 5·10⁷ entries in either part.
    preprocessing : transformer or Pipeline, optional
        A clone is fitted on the pilot alone, and applied before all else. It must
        transform each row by itself.
    delta : float, default=0.05
        The probability, over the sample and the split, that the certificate is false.
    pilot_size : float, optional
        The pilot's fraction of the data. By default 1/3 for flip-kl, 2/3 for hold-out.
    stretch : float, optional
        For flip-kl: how far the map stretches the direction of the pilot's own
        classifier, from 1 to 10⁶. At 1 the certifying points decide the classifier,
        which tends to be more accurate. At 256 they hardly move the pilot's, and the
        certificate tends to be smaller. By default the best of 1, 4, 16 and 256 is
        kept, with 0.1, 0.1, 0.1 and 0.7 of `delta`.
    random_state : int, Generator or None, default=None
        Seeds the split.

    Attributes
    ----------
    certificate_ : Bound
        The bound on the probability that `predict` errs on a new point. It assumes
        that the rows and the new point are drawn i.i.d. from one distribution, which
        for flip-kl has two classes. Its ``baseline`` is the error, on the certifying
        points, of always guessing their most common class.
    class_certificates_ : dict of label to Bound
        For hold-out: for each class in y, the bound on the probability that `predict`
        errs on a new point of that class. Each holds by itself at `delta`, even if the
        shares of the classes change. For M bounds to hold together, fit with
        ``delta / M``. A class with no certifying point gets the bound 1.
    classes_ : ndarray of shape (n_classes,)
        The labels that can be predicted.
    coef_, intercept_ : ndarray of shapes (1, n_columns) and (1,)
        For flip-kl: the classifier, on the columns that the preprocessing returns.
    map_ : object
        For flip-kl: the pilot's map. ``map_.transform(X, stretch)`` applies it to
        preprocessed points.
    estimator_, preprocessing_ : estimator or None
        The fitted clones.
    pilot_indices_, certifying_indices_ : ndarray
        The positions of the rows in each part.

    Warns
    -----
    UserWarning
        If a step that must not see the certifying points is a `FrozenEstimator`. The
        certificate repeats the warning.

    See Also
    --------
    flipteach.bounds.flip_kl_bound, flipteach.bounds.holdout_bound

    Notes
    -----
    The flip-kl theorem is about exact arithmetic, and `predict` rounds. So a certifying
    point that `predict` gets wrong counts as wrong, whatever its computed cosine. A
    column that varies by less than 10⁻¹⁰ of its size is taken for a constant: centre it
    in `preprocessing`.

    Examples
    --------
    The hold-out certificate, around the paper's classifier:

    >>> from sklearn.datasets import load_breast_cancer
    >>> from flipteach import FlipClassifier
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> model = CertifiedClassifier(
    ...     FlipClassifier(),
    ...     method="holdout",
    ...     preprocessing=StandardScaler(),
    ...     random_state=0,
    ... ).fit(X, y)
    >>> certificate = model.certificate_
    >>> certificate.value < 0.08, certificate.n_samples, round(certificate.baseline, 2)
    (True, 190, 0.35)
    >>> {label: bound.n_samples for label, bound in model.class_certificates_.items()}
    {0: 67, 1: 123}

    Flip-kl trains on all the points, and pays for it:

    >>> model = CertifiedClassifier(random_state=0).fit(X, y)
    >>> print(f"{model.certificate_.value:.2f} on {model.certificate_.n_samples}")
    0.12 on 379
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        method: str = "flip-kl",
        preprocessing: Any = None,
        delta: float = 0.05,
        pilot_size: float | None = None,
        stretch: float | None = None,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.method = method
        self.preprocessing = preprocessing
        self.delta = delta
        self.pilot_size = pilot_size
        self.stretch = stretch
        self.random_state = random_state

    def fit(self, X: Matrix, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Train the classifier and compute its certificate.

        Parameters
        ----------
        X : array_like of shape (n_samples, n_features)
            The raw points, in any form that the preprocessing takes.
        y : array_like of shape (n_samples,)
            Their labels.
        groups : array_like of shape (n_samples,), optional
            For hold-out: which rows belong together, as those of one patient do. The
            groups are split, `pilot_size` being their fraction. All the pilot's rows
            train, and one random row of each other group certifies. The groups, with
            their sizes, must be i.i.d.; the rows within one may depend on each other.
            The certificates are then about a random row of a new group, so every group
            counts once, whatever its size.

        Returns
        -------
        self
            The fitted classifier.
        """
        self._forget_fit()
        method = as_choice(self.method, "method", _PILOT_SIZES)
        delta = as_delta(self.delta)
        if self.estimator is not None and not (
            hasattr(self.estimator, "__sklearn_tags__")
            and is_classifier(self.estimator)
        ):
            raise TypeError(
                f"estimator must be a scikit-learn classifier, got {self.estimator!r}. "
                "A transformer belongs in preprocessing."
            )
        if groups is not None and method != "holdout":
            raise ValueError('groups needs method="holdout".')
        labels = validate_data(self, y=as_labels(y))
        self._takes_raw_input = self._delegates_checks()
        X = self._checked(X, reset=True)
        self.classes_ = self._distinct_classes(labels)
        if (n_classes := self.classes_.size) > 2 and method == "flip-kl":
            raise ValueError(
                f"Only binary classification is supported. y holds {n_classes} "
                'classes, and the flip-kl bound is for two; use method="holdout".'
            )
        pilot, rest = self._split(X, labels, groups)
        self.pilot_indices_, self.certifying_indices_ = pilot.indices, rest.indices
        if method == "holdout":
            certificate = self._certify_holdout(pilot, rest, delta, groups is not None)
        else:
            certificate = self._fit_flip_kl(pilot, rest, delta)
        # Flip-kl holds for every h, so there the estimator may have seen anything.
        blind = self.estimator_ if method == "holdout" else None
        if holds_frozen_step(self.preprocessing_, blind):
            warn_caller(_FROZEN)
            certificate = _doubted(certificate)
            for label, bound in getattr(self, "class_certificates_", {}).items():
                self.class_certificates_[label] = _doubted(bound)
        n_others = rest.y.size - np.unique_counts(rest.y).counts.max()
        self.certificate_ = replace(certificate, baseline=n_others / rest.y.size)
        return self

    def predict(self, X: Matrix) -> NDArray[Any]:
        """Return the labels whose risk the certificate bounds.

        Parameters
        ----------
        X : array_like of shape (n_samples, n_features)
            The raw points.

        Returns
        -------
        ndarray of shape (n_samples,)
            One of ``classes_`` for each point.
        """
        check_is_fitted(self)
        if hasattr(self, "coef_"):
            return self.classes_[(self.decision_function(X) > 0).astype(int)]
        return self._estimator_labels(self._checked(X))

    def _offers(self, name: str) -> bool:
        """Whether the classifier behind `predict` has, or will have, this method."""
        if hasattr(self, "certificate_"):
            is_flip_kl, estimator = hasattr(self, "coef_"), self.estimator_
        else:
            is_flip_kl, estimator = self.method == "flip-kl", self.estimator
        if is_flip_kl:
            return name == "decision_function"
        return estimator is None or hasattr(estimator, name)

    @available_if(lambda self: self._offers("predict_proba"))
    def predict_proba(self, X: Matrix) -> FloatArray:
        """Return the estimator's probabilities, for hold-out and where it has any.

        The certificate is about `predict`, and says nothing of how good these are.

        Parameters
        ----------
        X : array_like of shape (n_samples, n_features)
            The raw points.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            A column for each of ``classes_``.
        """
        check_is_fitted(self)
        return self.estimator_.predict_proba(self._preprocessed(self._checked(X)))

    @available_if(lambda self: self._offers("decision_function"))
    def decision_function(self, X: Matrix) -> FloatArray:
        """Return the scores behind `predict`, where the classifier has any.

        Parameters
        ----------
        X : array_like of shape (n_samples, n_features)
            The raw points.

        Returns
        -------
        ndarray of shape (n_samples,) or (n_samples, n_classes)
            With two classes, a positive score means ``classes_[1]``.
        """
        check_is_fitted(self)
        features = self._preprocessed(self._checked(X))
        if not hasattr(self, "coef_"):
            return self.estimator_.decision_function(features)
        features = as_matrix(features, accept_sparse=True)
        return features @ self.coef_[0] + self.intercept_[0]

    def _certify_holdout(
        self, pilot: Part, rest: Part, delta: float, is_grouped: bool
    ) -> Bound:
        self._train(pilot)
        is_wrong = np.ravel(self._estimator_labels(rest.X)) != rest.y
        self.class_certificates_ = {
            label: class_certificate(
                label, is_wrong[rest.y == label], delta, is_grouped
            )
            for label in self.classes_.tolist()
        }
        # From here on, only the labels that can be predicted.
        self.classes_ = getattr(self.estimator_, "classes_", self.classes_)
        return holdout_certificate(is_wrong, delta, is_grouped)

    def _train(self, pilot: Part) -> None:
        if self.stretch is not None:
            raise ValueError('stretch has no meaning with method="holdout".')
        self.preprocessing_, features = None, pilot.X
        if self.preprocessing is not None:
            # A pipeline also takes a step that has no fit_transform of its own.
            steps = make_pipeline(clone(self.preprocessing), "passthrough")
            features = steps.fit_transform(pilot.X, pilot.y)
            self.preprocessing_ = steps[0]
        if self.estimator is None:
            scalers = [StandardScaler()]
            if sparse.issparse(features):
                # With no centring, a huge constant column would stay huge.
                scalers = [MaxAbsScaler(), StandardScaler(with_mean=False)]
            estimator = make_pipeline(*scalers, LogisticRegression(max_iter=1000))
        else:
            estimator = clone(self.estimator)
        self.estimator_ = estimator.fit(features, pilot.y)

    def _fit_flip_kl(self, pilot: Part, rest: Part, delta: float) -> Bound:
        shares = SHARES
        if self.stretch is not None:
            shares = {as_float(self.stretch, "stretch", at_least=1, at_most=1e6): 1.0}
        self.preprocessing_, self.estimator_ = untangled(
            self.preprocessing, self.estimator
        )
        # A copy, since a step with copy=False rewrites the rows that it is shown.
        if self.preprocessing_ is not None:
            self.preprocessing_.fit(deepcopy(pilot.X), pilot.y)
        X_pilot = dense(self._preprocessed(pilot.X))
        X_rest = dense(self._preprocessed(rest.X))
        self.map_ = PilotMap.fit(X_pilot, self._signs(pilot.y))
        self.map_.warn_if_out_of_scale(X_rest)
        given = None
        if self.estimator_ is not None:
            order = np.argsort(np.r_[pilot.indices, rest.indices])
            X = np.vstack([X_pilot, X_rest])[order]
            self.estimator_.fit(X.copy(), np.concatenate([pilot.y, rest.y])[order])
            given = hyperplane(self.estimator_, X, self.classes_[1])
        coef, intercept, certificate = certify_by_flip_kl(
            self.map_, X_rest, self._signs(rest.y), shares, delta, given
        )
        self.coef_, self.intercept_ = np.array([coef]), np.array([intercept])
        return certificate

    def _split(
        self, X: Any, labels: NDArray[Any], groups: ArrayLike | None
    ) -> tuple[Part, Part]:
        fraction = _PILOT_SIZES[self.method]
        if self.pilot_size is not None:
            fraction = as_float(self.pilot_size, "pilot_size", above=0, below=1)
        pilot, rest = split(
            X, labels, groups, fraction, as_generator(self.random_state)
        )
        if missing := np.setdiff1d(self.classes_, pilot.y).tolist():
            warn_caller(
                f"The pilot's {pilot.y.size} points hold no member of the classes "
                f"{missing}, so it can learn nothing about them."
            )
        return pilot, rest

    def _delegates_checks(self) -> bool:
        """Whether a step of the user's reads X first, and so says what X may hold."""
        return (
            self.preprocessing is not None
            or isinstance(self.estimator, Pipeline)
            or (self.method == "holdout" and self.estimator is not None)
        )

    def _checked(self, X: Any, *, reset: bool = False) -> Any:
        X = canonical(X)
        if self._takes_raw_input:
            return validate_data(self, X, reset=reset, skip_check_array=True)
        return validate_data(self, X, reset=reset, accept_sparse="csr", dtype=float)

    def _preprocessed(self, X: Any) -> Any:
        return X if self.preprocessing_ is None else self.preprocessing_.transform(X)

    def _estimator_labels(self, X: Any) -> NDArray[Any]:
        return self.estimator_.predict(self._preprocessed(X))

    def _signs(self, labels: NDArray[Any]) -> FloatArray:
        return np.where(labels == self.classes_[1], 1.0, -1.0)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "certificate_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self.method == "holdout"
        tags.input_tags.sparse = True
        reader = self.estimator if self.preprocessing is None else self.preprocessing
        if self._delegates_checks() and hasattr(reader, "__sklearn_tags__"):
            tags.input_tags.sparse = get_tags(reader).input_tags.sparse
        return tags
