"""Bounds on a linear classifier in its own space, from the flip loss of its margins.

All are from, or derived from, section 3 of Kabán and Durrant, *Structure-aware error
bounds for linear classification with the zero-one loss*. No fixed-k bound with the
tight confidence term is offered, so there is none to tune by mistake.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from flipteach._validation import (
    as_array,
    as_count,
    as_delta,
    as_flag,
    as_sample_cosines,
)
from flipteach.bounds._bound import Bound
from flipteach.bounds._complexity import FIXED_FEATURES
from flipteach.bounds._flip_loss import as_fixed_k, flip_loss, flip_loss_lipschitz
from flipteach.bounds._trade_off import best_index

_Terms = dict[str, float]
_FREE_K = f"It holds for all k at once, so k may be tuned.\n{FIXED_FEATURES}"


def dataspace_bound(
    cosines: ArrayLike, *, k: float, tight: bool = False, delta: float = 0.05
) -> Bound:
    r"""Return the paper's Theorem 3.1 as printed, for one k fixed in advance.

    .. math:: \frac1N \sum_n \ell_k(a_n) + \frac{2\sqrt2}{\sqrt\pi} \sqrt{\frac{k}{N}}
        + 3\sqrt{\frac{\ln(2/\delta)}{2N}}.

    To choose k from the sample, use `uniform_dataspace_bound`. It is also the smaller
    of the two at every whole k with k(k - 1) ≤ 512/δ⁸ (k up to 3.6 million at
    δ = 0.05), so in that range the printed form stays true even if k was tuned. The
    tight form does not.

    Parameters
    ----------
    cosines : array_like of shape (n_samples,)
        The cosine margins of a hyperplane through the origin, which may have been
        trained on these points.
    k : float
        One real k ≥ 2, which the proof needs. It may exceed the dimension.
    tight : bool, default False
        Whether to give the book's sharper statement, whose last two terms are
        :math:`2 L_k/\sqrt N` and :math:`\sqrt{\ln(1/\delta)/(2N)}`.
    delta : float, default 0.05
        The probability that the bound fails.

    Returns
    -------
    Bound
        The sum of ``flip_loss``, ``complexity`` and ``confidence``.

    Examples
    --------
    >>> dataspace_bound(np.linspace(-0.02, 0.8, 5000), k=30)
    Dataspace bound, as printed (k = 30): with probability at least 0.95, the risk is
    at most 0.3819.
      flip_loss   0.2006
      complexity  0.1236
      confidence  0.0576
    It rests on 5,000 points, assumed to be drawn i.i.d.
    k must be fixed in advance; to tune it, use uniform_dataspace_bound.
    The features in which cosines are measured must not be fitted on these points.
    """
    a, delta = as_sample_cosines(cosines), as_delta(delta)
    k = as_fixed_k(k, instead="uniform_dataspace_bound")
    penalties = _fixed_k_terms if as_flag(tight, "tight") else _printed_terms
    return Bound.from_terms(
        "Dataspace bound, tight form" if tight else "Dataspace bound, as printed",
        {"flip_loss": flip_loss(a, k).mean(), **penalties(k, a.size, delta)},
        confidence=1 - delta,
        n_samples=a.size,
        parameters={"k": k},
        conditions="k must be fixed in advance; to tune it, use "
        f"uniform_dataspace_bound.\n{FIXED_FEATURES}",
    )


def uniform_dataspace_bound(
    cosines: ArrayLike, *, k: int | None = None, delta: float = 0.05
) -> Bound:
    r"""Return the paper's Theorem 3.1, tightened, for all whole k ≥ 2 at once.

    .. math:: \frac1N \sum_n \ell_k(a_n) + \frac{2 L_k}{\sqrt N}
        + \sqrt{\frac{\ln(k(k-1)/\delta)}{2N}}.

    Parameters
    ----------
    cosines : array_like of shape (n_samples,)
        The cosine margins of a hyperplane through the origin, which may have been
        trained on these points.
    k : int, optional
        A whole k ≥ 2, which may depend on the sample. By default, the best of all.
    delta : float, default 0.05
        The probability that the bound fails.

    Returns
    -------
    Bound
        The sum of ``flip_loss``, ``complexity`` and ``confidence``, with k in
        ``parameters["k"]``.

    Examples
    --------
    >>> best = uniform_dataspace_bound(np.linspace(-0.02, 0.8, 5000))
    >>> print(f"{best.value:.3f} at k = {best.parameters['k']:.0f}")
    0.351 at k = 40
    """
    return _all_k_bound("Uniform dataspace bound", _tight_terms, cosines, k, delta)


def srm_dataspace_bound(
    cosines: ArrayLike, *, k: int | None = None, delta: float = 0.05
) -> Bound:
    r"""Return the paper's form of Theorem 3.1 for all whole k ≥ 2 at once.

    It gives k the share :math:`2^{-k}` of δ, which adds
    :math:`3\sqrt{k \ln 2 / (2N)}` to `dataspace_bound`. It is always larger than
    `uniform_dataspace_bound`.

    Parameters
    ----------
    cosines : array_like of shape (n_samples,)
        The cosine margins of a hyperplane through the origin, which may have been
        trained on these points.
    k : int, optional
        A whole k ≥ 2, which may depend on the sample. By default, the best of all.
    delta : float, default 0.05
        The probability that the bound fails.

    Returns
    -------
    Bound
        The sum of ``flip_loss``, ``complexity``, ``confidence`` and ``choice_of_k``,
        with k in ``parameters["k"]``.

    Examples
    --------
    >>> best = srm_dataspace_bound(np.linspace(-0.02, 0.8, 5000))
    >>> print(f"{best.value:.3f} at k = {best.parameters['k']:.0f}")
    0.510 at k = 20
    """
    return _all_k_bound("SRM dataspace bound", _srm_terms, cosines, k, delta)


def pointwise_dataspace_bound(
    cosines: ArrayLike, *, k: ArrayLike, tight: bool = False, delta: float = 0.05
) -> Bound:
    r"""Return the paper's Theorem 3.2, in which each point has its own k.

    The first term is :math:`\frac1N \sum_n \ell_{k_n}(a_n)`. The others are those of
    `srm_dataspace_bound` at :math:`\max_n k_n`, as printed, or if `tight` those of
    `uniform_dataspace_bound` at :math:`m = \max(2, \lceil \max_n k_n \rceil)`.

    Parameters
    ----------
    cosines : array_like of shape (n_samples,)
        The cosine margins of a hyperplane through the origin, which may have been
        trained on these points.
    k : array_like of shape (n_samples,)
        A real k ≥ 1 for each point. They may depend on the sample.
    tight : bool, default False
        Whether to use the tighter terms.
    delta : float, default 0.05
        The probability that the bound fails.

    Returns
    -------
    Bound
        The sum of ``flip_loss``, ``complexity``, ``confidence`` and, unless `tight`,
        ``choice_of_k``.

    Examples
    --------
    >>> cosines = np.linspace(-0.02, 0.8, 5000)
    >>> k = np.where(cosines < 0.4, 40, 10)
    >>> print(f"{pointwise_dataspace_bound(cosines, k=k, tight=True).value:.3f}")
    0.380
    """
    a, ks = as_sample_cosines(cosines), as_array(k, "k", at_least=1)
    if ks.shape != a.shape:
        raise ValueError(
            f"k must hold one value for each of the {a.size} cosines, "
            f"got shape {ks.shape}."
        )
    loss = {"flip_loss": flip_loss(a, ks).mean()}
    name = "Pointwise dataspace bound"
    return _largest_k_bound(name, loss, float(ks.max()), a.size, tight, delta)


def exponential_dataspace_bound(
    cosines: ArrayLike, *, tight: bool = False, delta: float = 0.05
) -> Bound:
    r"""Return the paper's Corollary 3.3: Theorem 3.2 with :math:`k_n = 2/|a_n|`.

    As printed, with :math:`\mu = \min_n |a_n|`, it is

    .. math:: \frac2N \sum_n e^{-a_n} + \frac{4}{\sqrt{\pi N \mu}}
        + 3\sqrt{\frac{\ln(2/\delta)}{2N}} + 3\sqrt{\frac{\ln 2}{N \mu}}.

    It is infinite if a cosine is 0, and its first term is never below 2/e.

    Parameters
    ----------
    cosines : array_like of shape (n_samples,)
        The cosine margins of a hyperplane through the origin, which may have been
        trained on these points.
    tight : bool, default False
        Whether to drop the first term's factor 2, which is not needed, and take the
        other terms from `uniform_dataspace_bound` at :math:`\lceil 2/\mu \rceil`.
    delta : float, default 0.05
        The probability that the bound fails.

    Returns
    -------
    Bound
        The sum of ``exponential_loss``, ``complexity``, ``confidence`` and, unless
        `tight`, ``choice_of_k``.

    Examples
    --------
    >>> cosines = np.linspace(0.1, 0.8, 5000)
    >>> for tight in (False, True):
    ...     print(f"{exponential_dataspace_bound(cosines, tight=tight).value:.3f}")
    1.572
    0.780
    """
    a = as_sample_cosines(cosines)
    smallest = float(np.abs(a).min())
    largest_k = 2 / smallest if smallest else math.inf
    loss = {"exponential_loss": (1 if tight else 2) * np.exp(-a).mean()}
    name = "Exponential dataspace bound"
    return _largest_k_bound(name, loss, largest_k, a.size, tight, delta)


def _printed_terms(k: float, n: int, delta: float) -> _Terms:
    return {
        "complexity": 2 * math.sqrt(2 / math.pi) * math.sqrt(k / n),
        "confidence": 3 * math.sqrt((math.log(2) - math.log(delta)) / (2 * n)),
    }


def _fixed_k_terms(k: float, n: int, delta: float) -> _Terms:
    return {
        "complexity": 2 * flip_loss_lipschitz(k) / math.sqrt(n),
        "confidence": math.sqrt(-math.log(delta) / (2 * n)),
    }


def _srm_terms(k: float, n: int, delta: float) -> _Terms:
    choice_of_k = 3 * math.sqrt(math.log(2) * k / (2 * n))
    return {**_printed_terms(k, n, delta), "choice_of_k": choice_of_k}


def _tight_terms(k: float, n: int, delta: float) -> _Terms:
    if math.isinf(k):
        return {"complexity": math.inf, "confidence": math.inf}
    m = max(2, math.ceil(k))
    return {
        "complexity": 2 * flip_loss_lipschitz(m) / math.sqrt(n),
        "confidence": math.sqrt((math.log(m * (m - 1)) - math.log(delta)) / (2 * n)),
    }


def _all_k_bound(
    name: str,
    penalties: Callable[[float, int, float], _Terms],
    cosines: ArrayLike,
    k: int | None,
    delta: float,
) -> Bound:
    a, delta = as_sample_cosines(cosines), as_delta(delta)
    if k is None:
        k = best_index(
            lambda k: flip_loss(a, k).mean(),
            lambda k: sum(penalties(k, a.size, delta).values()),
            first=2,
        )
    k = as_count(k, "k", at_least=2)
    return Bound.from_terms(
        name,
        {"flip_loss": flip_loss(a, k).mean(), **penalties(k, a.size, delta)},
        confidence=1 - delta,
        n_samples=a.size,
        parameters={"k": k},
        conditions=_FREE_K,
    )


def _largest_k_bound(
    name: str, loss: _Terms, largest_k: float, n: int, tight: bool, delta: float
) -> Bound:
    delta = as_delta(delta)
    penalties = _tight_terms if as_flag(tight, "tight") else _srm_terms
    return Bound.from_terms(
        f"{name}, tight form" if tight else name,
        {**loss, **penalties(largest_k, n, delta)},
        confidence=1 - delta,
        n_samples=n,
        parameters={"largest_k": largest_k},
        conditions=_FREE_K,
    )
