"""One trial of the study: split, standardise, tune on one half, test on the other."""

import threading
import warnings
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from joblib import parallel_config
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from flipteach._types import FloatArray, IntArray
from flipteach._validation import as_count
from flipteach.experiments._study._methods import METHODS

# Warning filters and BLAS limits belong to the process, so its threads take turns.
_PROCESS_LOCK = threading.Lock()


@dataclass(frozen=True)
class Settings:
    """All that decides a trial, besides the data and the code."""

    n_splits: int
    n_folds: int
    n_candidates: int
    random_state: int

    def __post_init__(self) -> None:
        least = {"n_splits": 2, "n_folds": 2, "n_candidates": 2, "random_state": 0}
        for name, at_least in least.items():
            value = as_count(getattr(self, name), name, at_least=at_least)
            object.__setattr__(self, name, value)
        if self.random_state >= 2**32:
            raise ValueError(
                f"random_state must be below 2**32, got {self.random_state}."
            )


class Outcome(NamedTuple):
    """What one method did on one split."""

    n_errors: int
    chosen: float | None
    converged: bool


def half_split(n_samples: int, split: int, seed: int) -> tuple[IntArray, IntArray]:
    """Return the training and the test rows. The odd row, if any, is for training."""
    # NumPy keeps the stream of RandomState fixed across releases, unlike Generator's.
    order = np.random.RandomState([seed, split]).permutation(n_samples)
    return order[n_samples // 2 :], order[: n_samples // 2]


def check_class_sizes(name: str, y: FloatArray, settings: Settings) -> None:
    """Refuse, before any work, data with a class too rare to reach every fold."""
    for split in range(settings.n_splits):
        train, _ = half_split(len(y), split, settings.random_state)
        for label in (-1, 1):
            if (count := np.count_nonzero(y[train] == label)) < settings.n_folds:
                raise ValueError(
                    f"{name} has too few rows of class {label:+d}: "
                    f"{np.count_nonzero(y == label)} in all, and {count} in the "
                    f"training half of split {split}, for {settings.n_folds} folds. "
                    "Use more data or fewer folds."
                )


def run_trial(
    X: FloatArray, y: FloatArray, method: str, split: int, settings: Settings
) -> tuple[Outcome, list[Warning | str]]:
    """Return the outcome, which does not depend on the worker, and any warnings."""
    train, test = half_split(len(y), split, settings.random_state)
    folds = list(StratifiedKFold(settings.n_folds).split(train, y[train]))
    # One BLAS thread, since the order of a sum must not depend on the free cores.
    with (
        _PROCESS_LOCK,
        threadpool_limits(limits=1),
        # Dask would queue a method's own jobs behind threads that wait for the lock.
        parallel_config(backend="sequential"),
        config_context(transform_output="default"),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always", ConvergenceWarning)
        scaler = StandardScaler().fit(X[train])
        predict, chosen = METHODS[method](
            scaler.transform(X[train]), y[train], folds, settings.n_candidates
        )
        n_errors = np.count_nonzero(predict(scaler.transform(X[test])) != y[test])
    others = [
        w.message for w in caught if not issubclass(w.category, ConvergenceWarning)
    ]
    return Outcome(int(n_errors), chosen, len(others) == len(caught)), others
