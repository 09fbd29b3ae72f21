"""Chapter 12: two views of boosting."""

import numpy as np
from matplotlib.figure import Figure

from flipteach.plots._diagrams.canvas import Canvas, Range, box, canvases, polar


def _box(panel: Canvas, x: Range, y: Range, color: str) -> None:
    panel.region(box(x, y), color, 0.25)
    panel.line(box(x, y), color)


def draw_boosting_round() -> Figure:
    """Show the loss as an area, which is least when its two parts are equal."""
    titles = ["Before: the area is $1$", r"After: the area is $\sqrt{1 - \rho^2}$"]
    figure, (before, after) = canvases(
        titles, (-0.22, 1.24), (-0.5, 2.1), 3.1, plane=False
    )
    edge = 0.6
    right, best = (1 + edge) / 2, np.arctanh(edge)
    for panel, alpha in [(before, 0), (after, best)]:
        shrunk, grown = np.exp([-alpha, alpha])
        _box(panel, (0, right), (0, shrunk), "green")
        _box(panel, (right, 1), (0, grown), "purple")
        panel.label((right / 2, shrunk / 2), "$b$ is right", "green")
        panel.label(((right + 1) / 2, grown / 2), "wrong", "purple", rotation=90)
        panel.label((right / 2, -0.3), r"$(1 + \rho)/2$", "green")
        panel.label(((right + 1) / 2, -0.3), r"$(1 - \rho)/2$", "purple")
    before.label((0, 1), "$1$", shift=(-10, 0))
    after.line([(0, np.exp(-best)), (0, 1), (right, 1)], "grey", ls=":")
    after.label((0, np.exp(-best)), r"$e^{-\alpha}$", "green", shift=(-17, 0))
    after.label((1, np.exp(best)), r"$e^{\alpha}$", "purple", shift=(14, -4))
    after.label((0.35, 1.55), "two equal\nareas")
    return figure


def draw_voting_margin() -> Figure:
    """Show two votes that are both right, one by far more than the other."""
    figure, (panel,) = canvases([""], (-0.01, 1.24), (-0.1, 5.1), 3, plane=False)
    coefficients = np.array([0.3, 0.25, 0.2, 0.15, 0.1])
    panel.label((0, 4.75), "back the right label", "green", ha="left")
    panel.label((1, 4.75), "back the wrong one", "purple", ha="right")
    for n, low, dissent in [(1, 3.3, [3]), (2, 1, [1, 2])]:
        is_wrong = np.isin(np.arange(5), dissent)
        start = 0.0
        for t in np.argsort(is_wrong, kind="stable"):
            end, color = start + coefficients[t], "purple" if is_wrong[t] else "green"
            _box(panel, (start, end), (low, low + 0.9), color)
            panel.label(((start + end) / 2, low + 0.45), rf"$\alpha_{t + 1}$")
            start = end
        # The dissent cancels as much support, and the margin is what remains.
        against = coefficients[is_wrong].sum()
        margin, level = 1 - 2 * against, low - 0.3
        panel.line([(0, level), (margin, level)], lw=4, solid_capstyle="butt")
        for first, color in [(margin, "green"), (1 - against, "purple")]:
            ends = (first, level), (first + against, level)
            panel.arrow(*ends, color, arrowstyle="<|-|>", lw=1, mutation_scale=9)
        panel.label((0, level), f"$m_{n} = {margin:.1f}$", shift=(0, -14), ha="left")
        panel.label((1 - against, level), "these cancel", "grey", shift=(0, -13))
        panel.label((1.03, low + 0.45), f"at point {n}", ha="left")
    return figure


def draw_hull_corner() -> Figure:
    """Show that in any direction a corner of a convex hull reaches furthest."""
    titles = [r"One draw of the signs $\sigma$", "Another"]
    figure, panels = canvases(titles, (-1.9, 1.9), (-1.5, 1.6), 3.1)
    half = polar([10, 68, 130]) * np.array([[1.15], [1.05], [1.1]])
    corners = np.vstack([half, -half])
    votes = np.random.default_rng(0).dirichlet(np.full(6, 0.45), 45) @ corners
    for panel, degrees in zip(panels, [25, 140], strict=True):
        signs, along = polar([degrees, degrees + 90])
        best = corners[np.argmax(corners @ signs)]
        panel.region(corners, "blue")
        panel.line([*corners, corners[0]], "blue", lw=1)
        panel.dots(votes, "blue", s=9)
        panel.dots(corners, s=45)
        panel.line(best + np.outer([-1.2, 1.2], along), "red", ls="--")
        panel.dots(best, "red", s=90)
        panel.arrow(best, best + 0.65 * signs, "red")
        panel.right_angle(best, degrees, 0.14)
        panel.label(best + 0.65 * signs, r"$\sigma$", "red", shift=(0, 10))
        panel.label(corners[4], r"$b \in \mathcal{H}$", shift=(-8, -14))
        panel.label((1.25, -1.25), r"$\mathrm{conv}\, \mathcal{H}$", "blue")
        panel.line([(1, -1.05), (0.55, -0.45)], "blue", lw=0.8)
    return figure
