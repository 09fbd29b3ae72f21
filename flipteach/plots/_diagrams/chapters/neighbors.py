"""Chapter 4: nearest neighbours."""

from itertools import product

import numpy as np
from matplotlib.figure import Figure

from flipteach.neighbors import neighbor_distance_bound
from flipteach.plots._diagrams.canvas import ORIGIN, arc, box, canvases, polar


def draw_neighbor_vote() -> Figure:
    """Show the nearest example outvoted by the next four."""
    degrees = [35, 155, 262, 95, 325, 205, 10, 125, 50, 232, 300, 172, -22]
    radii = [0.42, 0.58, 0.66, 0.74, 0.85, 1.1, 1.15, 1.15, 1.2, 1.2, 1.15, 1.05, 1.1]
    labels = np.array([1, -1, -1, 1, -1, -1, 1, -1, 1, -1, -1, -1, 1])
    points = polar(degrees) * np.c_[radii]
    figure, panels = canvases(["", ""], (-1.45, 1.45), (-1.1, 1.1), 3)
    for panel, K in zip(panels, (1, 5), strict=True):
        color, verdict = ("red", "+1") if labels[:K].sum() > 0 else ("blue", "-1")
        panel.ax.set_title(f"$K = {K}$: predict ${verdict}$")
        panel.region(arc(0, 360, radii[K - 1]), color, 0.1)
        panel.line(arc(0, 360, radii[K - 1]), "grey", lw=1, ls="--")
        for point in points[:K]:
            panel.line([ORIGIN, point], "grey", lw=1.2)
        panel.classes(points, labels, s=70)
        panel.dots(ORIGIN, marker="s", s=45)
        panel.label(ORIGIN, "$x$", shift=(-11, -8))
        shift = (17, 7) if K == 1 else (8, -17)
        panel.label(points[K - 1], f"$x_{{({K})}}$", shift=shift)
    return figure


def draw_neighbor_cubes() -> Figure:
    """Show the cubes of a grid filling up, until the cube of x holds K examples."""
    K, x = 3, np.array([0.85, 0.2])
    points = 1.1 * np.random.default_rng(8).standard_normal((260, 2))
    # A sample that leaves room for two names.
    names = {"$x$": (0.52, 0.36), "$r$": (1.48, 0.72)}
    for place in names.values():
        points = points[np.linalg.norm(points - place, axis=1) > 0.3]
    corners = [
        c for c in product(range(-2, 2), repeat=2) if np.abs(np.add(c, 0.5)).sum() < 3
    ]
    figure, panels = canvases(["$N = 12$", "$N = 200$"], (-3, 3), (-2.4, 2.4), 3.3)
    for panel, N in zip(panels, (12, 200), strict=True):
        for at in range(-2, 3):
            panel.line([(at, -3), (at, 3)], "grey", lw=0.6)
            panel.line([(-3, at), (3, at)], "grey", lw=0.6)
        for corner in corners:
            held = np.all(np.floor(points[:N]) == corner, axis=1).sum()
            color = "green" if held >= K else "orange"
            panel.region(box((0, 1), (0, 1)) + corner, color, 0.22)
        panel.line(box((0, 1), (0, 1)), lw=1.8)
        panel.line(arc(0, 360, np.sqrt(2), x), ls="--", lw=1.2)
        panel.dots(points[:N], "grey" if N > 50 else "black", s=9)
        panel.dots(x, marker="s", s=40)
        panel.line([x, x + polar(20, np.sqrt(2))], lw=1.2)
        for name, place in names.items():
            panel.label(place, name)
    panels[0].label((0, -2.4), "fewer than $K$ examples", "orange", (0, -13))
    panels[1].label((0, -2.4), "at least $K$ examples", "green", (0, -13))
    return figure


def draw_second_draw() -> Figure:
    """Show the chance of an error as an area, in the square of two labels."""
    titles = ["Bayes", "1-NN, two classes", "1-NN, three classes"]
    two, three = [0.75, 0.25], [0.6, 0.25, 0.15]
    risks = ["$p$", "$2p(1 - p)$", r"$1 - \Sigma_j\, \eta_j^2$"]
    figure, panels = canvases(titles, (-0.22, 1.2), (-0.45, 1.2), 3.2)
    cases = zip(panels, [two, two, three], [[1.0], two, three], risks, strict=True)
    for panel, truths, guesses, risk in cases:
        lefts, tops = np.cumsum([0, *truths]), np.cumsum([0, *guesses])
        for i, j in product(range(len(truths)), range(len(guesses))):
            cell = box((lefts[i], lefts[i + 1]), (1 - tops[j + 1], 1 - tops[j]))
            panel.region(cell, *(("grey", 0.1) if i == j else ("red", 0.45)))
            panel.line(cell, lw=1)
        names = ["$1 - p$", "$p$"]
        if truths is three:
            names = [rf"$\eta_{j}$" for j in (1, 2, 3)]
        for left, share, name in zip(lefts, truths, names, strict=False):
            panel.label((left + share / 2, 1), name, shift=(0, 12))
        side = "its guess" if len(guesses) == 1 else "its guess $y_{(1)}$"
        panel.label((0, 0.5), side, shift=(-14, 0), rotation=90)
        panel.label((0.5, 0), "the label $y$", shift=(0, -12))
        panel.label((0.5, 0), risk, "red", (0, -38))
    return figure


def draw_empty_ball() -> Figure:
    """Show the ball of volume 1/(2N) in a segment, a square and a cube."""
    N = 10
    figure, panels = canvases(
        [f"$d = {d}$" for d in (1, 2, 3)], (-0.75, 0.75), (-0.95, 0.75), 2.8
    )
    # A cube is seen from an angle at which its ball is still round.
    turn, tilt = polar([25, 18])
    views = [
        np.eye(1, 2),
        np.eye(2),
        np.array(
            [[turn[0], -turn[1] * tilt[1]], [turn[1], turn[0] * tilt[1]], [0, tilt[0]]]
        ),
    ]
    rng = np.random.default_rng(11)
    for d, (panel, view) in enumerate(zip(panels, views, strict=True), 1):
        corners = np.array(list(product([-0.5, 0.5], repeat=d)))
        for start, end in product(corners, corners):
            if (end >= start).all() and (end - start).sum() == 1:
                panel.line([start @ view, end @ view], "grey", lw=1.2)
        radius = float(neighbor_distance_bound(N, d))
        if d == 1:
            panel.region(box((-radius, radius), (-0.06, 0.06)), "orange", 0.6)
        else:
            panel.region(arc(0, 360, radius), "orange", 0.45)
        # A sample that misses the ball, and that does not seem to hit it either.
        points = (rng.random((5 * N, d)) - 0.5) @ view
        is_clear = np.linalg.norm(points, axis=1) > radius + 0.04
        panel.dots(points[is_clear][:N], "blue", s=16)
        panel.dots(ORIGIN, marker="s", s=12)
        panel.label(ORIGIN, "$x$", shift=(0, -16) if d < 3 else (8, 7))
        panel.label((0, -0.87), f"$r = {radius:.3f}$", "orange")
    return figure
