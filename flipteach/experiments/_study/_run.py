"""`run_study` and `load_study`."""

import contextlib
import os
import platform
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

from flipteach import __version__
from flipteach._files import locked
from flipteach.experiments._study._data import Datasets, distinct_names, load_samples
from flipteach.experiments._study._file import ForeignFileError, StudyFile
from flipteach.experiments._study._methods import METHODS
from flipteach.experiments._study._protocol import Settings, check_class_sizes
from flipteach.experiments._study._results import Study
from flipteach.experiments._study._workers import Trial, run_trials

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "cvxpy", "clarabel")


def load_study(path: str | os.PathLike[str] | None = None) -> Study:
    """Return the full study that ships with the package, or one of your own.

    Parameters
    ----------
    path : str or path, optional
        A results file that `run_study` or ``flipteach study`` wrote.

    Returns
    -------
    Study
        The shipped one has 50 splits of the paper's six sets and of breast cancer.

    Examples
    --------
    >>> study = load_study()
    >>> study.methods
    ('flip', 'svm', 'zero_one', 'ldm', 'logistic', 'majority')
    >>> print(f"{study.errors('haberman', 'majority').mean():.3f}")
    0.265
    """
    shipped = Path(__file__).parents[1] / "table1.json"
    file = StudyFile.read(shipped if path is None else Path(path))
    return Study(file.settings, file.versions, file.records)


def run_study(
    datasets: Datasets | None = None,
    *,
    methods: Iterable[str] | None = None,
    n_splits: int = 50,
    n_folds: int = 5,
    n_candidates: int = 7,
    random_state: int = 0,
    path: str | os.PathLike[str] | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
) -> Study:
    """Tune and test linear classifiers on random half splits of two-class data.

    Each split standardises the features by its training half. There each method
    that has a parameter scores the same number of candidates on the same folds, and
    is refitted with the best. The test half is used once, to count errors. Split i
    depends only on `random_state` and the number of rows, so a short study begins
    like a long one.

    Parameters
    ----------
    datasets : list of str or dict, optional
        Names of dense sets of `fetch_uci`, or "breast_cancer"; or
        a dict from your own names to dense ``(X, y)`` with labels -1 and +1. The
        default is the paper's six sets and breast cancer.
    methods : list of str, optional
        Any of "flip", "svm", "zero_one", "ldm", "logistic" and "majority". The default
        is all.
    n_splits, n_folds, n_candidates : int, default 50, 5 and 7
        The numbers of splits, of folds in a training half, and of values that each
        method tries. Each is at least 2.
    random_state : int, default 0
        The seed of the splits. It is stored with the results, so it is an integer.
    path : str or path, optional
        A file in which each trial is saved as it ends. If it holds a study with the
        same settings, only what it lacks is computed. Any other file is refused, and
        so is one that a running study has.
    n_jobs : int, optional
        The number of joblib workers, or -1 for all. The results do not depend on it.
    progress : bool, default True
        Whether to show progress bars.

    Returns
    -------
    Study
        The results for these data sets and methods.

    Warns
    -----
    UserWarning
        Before any work, if the size of a data set will make a method slow.

    Examples
    --------
    >>> study = run_study(
    ...     ["breast_cancer"], methods=["svm", "majority"], n_splits=2, progress=False
    ... )
    >>> study.errors("breast_cancer", "svm").round(2)
    array([0.03, 0.02])
    """
    settings = Settings(n_splits, n_folds, n_candidates, random_state)
    methods = distinct_names(METHODS if methods is None else methods, "method", METHODS)
    path = None if path is None else Path(path)
    in_use = ForeignFileError(f"Another study is running with {path}.")
    with locked(path, in_use) if path else contextlib.nullcontext():
        file = _open(path, settings)
        samples = load_samples(datasets, progress)
        for name, (X, y) in samples.items():
            check_class_sizes(name, y, settings)
            file.enrol(name, X, y, methods)
        trials = [
            Trial(name, method, split)
            for name in samples
            for split in range(settings.n_splits)
            for method in methods
            if file.records[name].outcomes[method][split] is None
        ]
        if trials:
            if changes := _changes(file.versions, _versions()):
                raise ForeignFileError(
                    f"{path} was begun with {changes}. Other versions may give other "
                    "numbers, so their trials are not mixed. Finish it with the "
                    "versions that began it, or start anew; load_study still reads it."
                )
            run_trials(trials, samples, methods, file, path, n_jobs, progress)

    records = {
        name: replace(
            file.records[name],
            outcomes={m: file.records[name].outcomes[m] for m in methods},
        )
        for name in samples
    }
    return Study(settings, file.versions, records)


def _versions() -> dict[str, str]:
    return {
        "flipteach": __version__,
        "python": platform.python_version(),
        **{library: version(library) for library in _LIBRARIES},
    }


def _open(path: Path | None, settings: Settings) -> StudyFile:
    if path is None or not path.exists():
        return StudyFile(settings, _versions(), {})
    if path.is_dir():
        raise ForeignFileError(f"{path} is a folder.")
    try:
        file = StudyFile.read(path)
    except ValueError as error:
        raise ForeignFileError(str(error)) from None
    if changes := _changes(asdict(file.settings), asdict(settings)):
        raise ForeignFileError(f"{path} holds a study with {changes}.")
    return file


def _changes(stored: Mapping[str, object], current: Mapping[str, object]) -> str:
    return ", ".join(
        f"{key} {stored.get(key)} (now {value})"
        for key, value in current.items()
        if stored.get(key) != value
    )
