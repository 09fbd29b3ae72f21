"""Where each UCI set lies, how its files are parsed, and what they must hold."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from flipteach._types import IntArray, Matrix

_DEXTER_FEATURES = 20_000


@dataclass(frozen=True)
class UciSet:
    """One data set. `parse` takes the text of each of `paths`, and checks nothing."""

    paths: tuple[str, ...]
    archive: str
    parse: Callable[..., tuple[Matrix, IntArray]]
    shape: tuple[int, int]
    fingerprint: str


def fingerprint(X: Matrix, y: ArrayLike) -> str:
    """Return a digest of the values, whatever their layout in a file or in memory."""
    parts = [X.shape, y]
    parts += [X.indptr, X.indices, X.data] if sparse.issparse(X) else [X]
    digest = hashlib.sha256()
    for part in parts:
        # Adding 0.0 turns -0.0, which has other bytes, into 0.0.
        digest.update((np.asarray(part) + 0.0).astype("<f8").tobytes(order="C"))
    return digest.hexdigest()[:32]


def _cells(text: str) -> NDArray[np.str_]:
    rows = [line.replace(",", " ").split() for line in text.splitlines()]
    return np.array([row for row in rows if row])


def _signs(is_positive: NDArray[np.bool_]) -> IntArray:
    return np.where(is_positive, 1, -1).astype(np.int64)


def _parse_numbers(text: str, positive: int) -> tuple[Matrix, IntArray]:
    table = _cells(text).astype(np.float64)
    return table[:, :-1].copy(), _signs(table[:, -1] == positive)


def _parse_sonar(text: str) -> tuple[Matrix, IntArray]:
    cells = _cells(text)
    return cells[:, :-1].astype(np.float64), _signs(cells[:, -1] == "M")


def _parse_parkinsons(text: str) -> tuple[Matrix, IntArray]:
    cells = _cells(text)
    header, rows = cells[0].tolist(), cells[1:]
    name, status = header.index("name"), header.index("status")
    X = np.delete(rows, [name, status], axis=1).astype(np.float64)
    return X, _signs(rows[:, status] == "1")


def _parse_mushroom(text: str) -> tuple[Matrix, IntArray]:
    labels, *columns = _cells(text).T
    one_hot = np.hstack([codes[:, None] == np.unique(codes) for codes in columns])
    return one_hot.astype(np.float64), _signs(labels == "p")


def _parse_dexter(counts: str, labels: str) -> tuple[Matrix, IntArray]:
    documents = [line.split() for line in counts.splitlines() if line.strip()]
    entries = [
        (row, *map(int, pair.split(":")))
        for row, pairs in enumerate(documents)
        for pair in pairs
    ]
    rows, words, values = np.array(entries, dtype=np.int32).T
    X = sparse.csr_array(
        (values.astype(np.float64), (rows, words - 1)),
        shape=(len(documents), _DEXTER_FEATURES),
    )
    return X, _signs(_cells(labels)[:, 0].astype(np.float64) == 1)


_zero_or_one = partial(_parse_numbers, positive=1)
_one_or_two = partial(_parse_numbers, positive=2)

UCI_SETS = {
    "australian": UciSet(
        ("statlog/australian/australian.dat",),
        "143/statlog+australian+credit+approval.zip",
        _zero_or_one,
        (690, 14),
        "ad59d302bfada04d54a9d2d124c1be9c",
    ),
    "banknote": UciSet(
        ("00267/data_banknote_authentication.txt",),
        "267/banknote+authentication.zip",
        _zero_or_one,
        (1372, 4),
        "7c2a6b356bd966ad02dc55a0b49019a0",
    ),
    "dexter": UciSet(
        ("dexter/DEXTER/dexter_train.data", "dexter/DEXTER/dexter_train.labels"),
        "168/dexter.zip",
        _parse_dexter,
        (300, _DEXTER_FEATURES),
        "b8e5bb7e642c7dfa4a05ac3ec825f384",
    ),
    "german": UciSet(
        ("statlog/german/german.data-numeric",),
        "144/statlog+german+credit+data.zip",
        _one_or_two,
        (1000, 24),
        "b128097e05e6f155856209a76614e961",
    ),
    "haberman": UciSet(
        ("haberman/haberman.data",),
        "43/haberman+s+survival.zip",
        _one_or_two,
        (306, 3),
        "14479f40671f36bb0550ac91e7d2b387",
    ),
    "mushroom": UciSet(
        ("mushroom/agaricus-lepiota.data",),
        "73/mushroom.zip",
        _parse_mushroom,
        (8124, 117),
        "1ca2f15158631622d0352cbf38acb577",
    ),
    "parkinsons": UciSet(
        ("parkinsons/parkinsons.data",),
        "174/parkinsons.zip",
        _parse_parkinsons,
        (195, 22),
        "4be03c96bcdcd2b6249759213d166c04",
    ),
    "planning_relax": UciSet(
        ("00230/plrx.txt",),
        "230/planning+relax.zip",
        _one_or_two,
        (182, 12),
        "6b076157d6547ac4e5c0e8e2d0da7e52",
    ),
    "sonar": UciSet(
        ("undocumented/connectionist-bench/sonar/sonar.all-data",),
        "151/connectionist+bench+sonar+mines+vs+rocks.zip",
        _parse_sonar,
        (208, 60),
        "3513412250b950124fd83e674b296f6b",
    ),
    "spambase": UciSet(
        ("spambase/spambase.data",),
        "94/spambase.zip",
        _zero_or_one,
        (4601, 57),
        "7cfeeae6428bdf7350ed1c1a940a29d2",
    ),
}
