"""A course on statistical learning theory that you can run."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flipteach.classifiers import (
        CertifiedClassifier,
        CompressiveClassifier,
        FlipClassifier,
        FlipClassifierCV,
        LDMClassifier,
        ZeroOneClassifier,
    )

__version__ = "0.2.0"

__all__ = [
    "CertifiedClassifier",
    "CompressiveClassifier",
    "FlipClassifier",
    "FlipClassifierCV",
    "LDMClassifier",
    "ZeroOneClassifier",
]

_SUBMODULES = [name for _, name, _ in iter_modules(__path__) if name[0] != "_"]


def __getattr__(name: str) -> Any:
    # Loading on first use keeps `flipteach --help` from waiting for scikit-learn.
    if name in __all__:
        return getattr(import_module("flipteach.classifiers"), name)
    if name in _SUBMODULES:
        return import_module(f"flipteach.{name}")
    raise AttributeError(f"module 'flipteach' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*__all__, *_SUBMODULES, "__version__"])
