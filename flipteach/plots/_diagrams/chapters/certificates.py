"""Chapter 14: PAC-Bayes, and the pilot."""

import numpy as np
from matplotlib.figure import Figure
from scipy import special, stats

from flipteach.concentration import kl_divergence
from flipteach.flipping import flip_probability
from flipteach.margins import cosine_margins
from flipteach.plots._diagrams.canvas import (
    ORIGIN,
    Canvas,
    Range,
    arc,
    box,
    canvases,
    degrees_of,
    polar,
)


def _box(panel: Canvas, x: Range, y: Range, color: str, text: str) -> None:
    panel.region(box(x, y), color, 0.25)
    panel.label(np.mean([x, y], axis=1), text, size=14, path_effects=[])


def draw_pac_bayes_proof() -> Figure:
    """Show each classifier's surprise, and the proof's four quantities to scale."""
    titles = ["$Q$ may seek out a surprise", "But it pays for the move"]
    figure, (left, right) = canvases(titles, (-3, 3), (-4.6, 7.6), 3.4, plane=False)
    N, delta, w = 100, 0.05, np.linspace(-3, 3, 601)
    luck = 0.7 * np.sin(3.7 * w + 2.6) + 2.85 * np.exp(-(((w - 1.45) / 0.45) ** 2))
    errors = 0.5 - (luck + 0.6 * np.sin(6.1 * w - 1)) * 0.45 / np.sqrt(N)
    U = N * kl_divergence(errors, 0.5)
    P, Q = (special.softmax(-((w - m) ** 2) / v) for m, v in [(0, 2.2), (1.45, 0.06)])

    left.line([[-3, 1], [3, 1]], "grey", lw=1)
    left.line(np.c_[w, 1 + U * 6 / U.max()], "red", lw=2)
    left.label((-0.8, 5.6), "surprise $U(w)$", "red")
    for density, color in [(P, "grey"), (Q, "blue")]:
        outline = np.c_[w, -3.4 + 3.8 * density / Q.max()]
        left.region([(-3, -3.4), *outline, (3, -3.4)], color, 0.25)
        left.line(outline, color)
    left.label((-1, -2), "prior $P$", "grey")
    left.label((2.1, -1), "$Q$", "blue")
    left.label((0, -4.2), "classifiers $w$")

    divergence, log_Z = special.rel_entr(Q, P).sum(), np.log(P @ np.exp(U))
    gibbs, confidence = N * kl_divergence(Q @ errors, 0.5), np.log(2 * N**0.5 / delta)
    bars = [
        [(gibbs, "red", r"$N\,\mathrm{kl}(\hat r(Q) \Vert r(Q))$")],
        [(Q @ U, "red", r"$\mathrm{E}_Q\, U$")],
        [(divergence, "blue", "KL"), (log_Z, "grey", r"$\ln Z$")],
        [(divergence, "blue", "KL"), (confidence, "grey", r"$\ln(2\sqrt{N}/\delta)$")],
    ]
    right.ax.set_xlim(-0.6, divergence + confidence)
    tops = np.linspace(7.3, -2.7, 4)
    for top, bar in zip(tops, bars, strict=True):
        start = 0.0
        for length, color, text in bar:
            _box(right, (start, start + length), (top - 1.7, top), color, text)
            start += length
    reasons = ["Jensen", "a change of measure", "Markov"]
    for top, reason in zip(tops[:-1], reasons, strict=True):
        right.label((0.1, top - 2.55), f"≤  by {reason}", ha="left", size=12)
    return figure


def draw_half_the_posterior() -> Figure:
    """Show the share of the flip posterior that errs, where h is right or wrong."""
    titles = ["$h$ is right: a few draws err", "$h$ is wrong: at least half err"]
    figure, panels = canvases(titles, (-1.3, 5.4), (-3.2, 2.8), 3.2)
    k, count = 8, 233
    # A lattice, in place of random draws, gives each side its true share.
    shares = (np.outer([1, 144], np.arange(count)) % count + 0.5) / count
    w = np.c_[stats.chi.ppf(shares[0], k), special.ndtri(shares[1])]
    for panel, degrees in zip(panels, [66, 99], strict=True):
        x = polar(degrees)
        panel.half_plane(-x, "red")
        panel.dots(w[w @ x > 0], "grey", s=7, zorder=2)
        panel.dots(w[w @ x <= 0], "red", s=9, zorder=2)
        panel.right_angle(ORIGIN, degrees, 0.3)
        panel.arrow(ORIGIN, (1.7, 0))
        panel.arrow(ORIGIN, 1.7 * x, "green")
        panel.label((1, 0), "$h$", shift=(0, 13))
        panel.label(1.7 * x, "$y\\,x$", "green", shift=(0, 10))
        panel.label((4.8, 2.2), "$Q_{h,k}$", "grey")
        share = flip_probability(x[0], k)
        panel.label((0.1, -2.2), f"$f_k(a) = {share:.2f}$", "red")
    return figure


def draw_pilot_split() -> Figure:
    """Show which part of the sample may choose what."""
    figure, (panel,) = canvases([""], (0, 14), (0, 5), 2.7, plane=False)
    low, high = (0.2, 2), (3.5, 4.8)
    lower, upper = sum(low) / 2, sum(high) / 2
    _box(panel, (0, 3.2), high, "orange", "pilot")
    _box(panel, (0, 3.2), low, "blue", "$N$ certifying\npoints $x_n$")
    _box(panel, (5.2, 8.6), high, "orange", r"the map $\Psi$")
    _box(panel, (5.2, 8.6), low, "blue", "$\\Psi(x_n)$,\nstill i.i.d.")
    _box(panel, (10.6, 14), low, "green", "certificate, for\nall $h$ and $k$")
    for start, height in [(3.2, upper), (3.2, lower), (8.6, lower)]:
        panel.arrow((start + 0.1, height), (start + 1.9, height))
    panel.label((4.15, upper), "chooses", shift=(0, 14), size=12)
    panel.label((9.55, lower), "flip-kl", shift=(0, 14), size=12)
    panel.arrow((6.9, high[0] - 0.1), (6.9, low[1] + 0.1))
    panel.label((7.1, 2.8), "frozen, then applied", ha="left", size=12)
    forbidden = np.array([(3.3, low[1] + 0.05), (5.1, high[0] - 0.05)])
    panel.arrow(forbidden[0], forbidden[1], "red", lw=1.5)
    panel.dots(forbidden.mean(axis=0) - 0.07, "red", marker="+", s=420, linewidths=3)
    panel.label((3.5, 2.8), "never", "red", ha="right")
    return figure


def draw_pilot_stretch() -> Figure:
    """Show that a stretch along the normal enlarges all cosines, the wrong ones too."""
    s = 3
    titles = ["Before", f"Stretched by $s = {s}$ along the normal"]
    figure, panels = canvases(titles, (-2.5, 2.5), (-2.1, 1.6), 2.9)
    across = np.array([0.5, 0.7, 0.3, 0.62, -0.3, -0.65, -0.4, -0.72, -0.55, -0.2])
    up = np.array([1.1, -0.45, -1.15, 0.3, 1.2, 0.55, -1.2, -0.2, -0.7, -0.65])
    y, normal = np.array([1, 1, 1, 1, -1, -1, -1, -1, -1, 1]), np.array([1.0, 0.0])
    for panel, factor in zip(panels, [1, s], strict=True):
        X = np.c_[factor * across, up]
        a = cosine_margins(X, y, normal)
        panel.region(box((0, 2.5), (-1.45, 1.5)), "red", 0.08)
        panel.line([(0, -1.45), (0, 1.5)], "grey", ls="--")
        panel.classes(X, y, s=50)
        panel.dots(X[-1], s=230, facecolors="none", linewidths=1)
        panel.line([ORIGIN, X[0]], "green", lw=2.2)
        panel.line(arc(0, degrees_of(X[0]), 0.42), "green", lw=2.2)
        panel.arrow(ORIGIN, 1.4 * normal)
        panel.label(1.4 * normal, "normal", shift=(3, -3), ha="left", size=12)
        panel.label((-1.1, -1.85), f"$a = {a[-1]:.2f}$")
        panel.label((1.1, -1.85), f"$a = {a[0]:.2f}$", "green")
    return figure
