"""Chapter 11: the margin distribution."""

import numpy as np
from matplotlib.figure import Figure

from flipteach.plots._diagrams.canvas import (
    ORIGIN,
    Canvas,
    arc,
    canvases,
    degrees_of,
    polar,
)


def draw_hinge_fines() -> Figure:
    """Show four raw margins in the plane, and what the hinge loss makes each pay."""
    titles = [r"Raw margins $\gamma_n$", r"Their fines, $\max(0, 1 - \gamma_n)$"]
    figure, (plane, graph) = canvases(titles, (-1.5, 3.6), (-1.3, 2.9), 3.1)
    margins, heights = np.array([3, 1, 0.4, -0.5]), np.array([1.2, 0.1, 1.05, 2])
    fines = np.maximum(0, 1 - margins)
    bar = {"lw": 4, "solid_capstyle": "butt"}

    # With w along the first axis, the two panels share their scale of margins.
    low, high = -0.75, 2.75
    plane.region([(-1, low), (1, low), (1, high), (-1, high)], "grey")
    plane.line([(0, low), (0, high)], lw=2)
    for level, name in [(-1, "$-1$"), (0, "$0$"), (1, "$1$")]:
        if level:
            plane.line([(level, low), (level, high)], ls=":")
        plane.label((level, low), name, shift=(0, -12))
    plane.label((1.5, low), r"$= w^\top x$", shift=(0, -10), ha="left")
    plane.arrow((1.9, 2.4), (3, 2.4))
    plane.label((3, 2.4), "$w$", shift=(10, 0))
    plane.arrow((-1, -0.45), (0, -0.45), arrowstyle="<|-|>", lw=1, mutation_scale=9)
    plane.label((-0.5, 0.15), r"$\frac{1}{\Vert w \Vert}$", size=19)
    plane.classes(np.column_stack([margins, heights]), np.ones(4), s=70)

    graph.line([(-1.3, 0), (3.5, 0)], "grey", lw=1)
    graph.line([(-1.3, 2.3), (1, 0), (3.5, 0)], lw=2)
    graph.classes(np.column_stack([margins, fines]), np.ones(4), s=70)
    for margin, height, fine in zip(margins, heights, fines, strict=True):
        name, fine_name = f"${margin:g}$", f"${fine:g}$"
        beside = (0, 14) if fine or margin > 1 else (13, 0)
        plane.label((margin, height), name, "red", shift=beside)
        graph.label((margin, 0), name, "red", shift=(0, -16))
        graph.label((margin, fine), fine_name, "orange", shift=(12, 12))
        if fine:
            plane.line([(margin, height), (1, height)], "orange", **bar)
            graph.line([(margin, 0), (margin, fine)], "orange", **bar)
    graph.label((1.1, low), r"$\gamma_n$", "red", shift=(0, -8))
    return figure


def draw_folded_cloud() -> Figure:
    """Show the cloud of the u_n, seen along its mean and along the best direction."""
    titles = [r"The plain mean, $w = \bar u$", r"Two moments, $w = \Sigma^{-1} \bar u$"]
    figure, panels = canvases(titles, (-3.3, 3.3), (-1.6, 3.7), 3.2)
    mean, covariance = np.array([0, 1.2]), np.array([[2, 1], [1, 0.8]])
    root = np.linalg.cholesky(covariance)
    # A sunflower's seeds are an even stand-in for a Gaussian sample.
    seeds = np.arange(60)
    radii = np.sqrt(-2 * np.log(1 - (seeds + 0.5) / 68))
    cloud = mean + (radii[:, None] * polar(137.5 * seeds)) @ root.T
    name_at = np.add(mean, [0.42, 0.15])
    cloud = cloud[np.linalg.norm(cloud - name_at, axis=1) > 0.38]  # room for a name
    for panel, w in zip(panels, [mean, np.linalg.solve(covariance, mean)], strict=True):
        unit, along = polar(degrees_of(w) + np.array([0, -90]))
        centre, spread = unit @ mean, np.sqrt(unit @ covariance @ unit)
        panel.half_plane(-w, "red")
        panel.region(mean + arc(0, 360) @ root.T, "green", 0.2)
        panel.dots(cloud, "grey", s=10)
        for level in (centre - spread, centre + spread):
            panel.line(level * unit + np.outer([-9, 9], along), "green", lw=1)
        panel.dots(mean)
        panel.label(name_at, r"$\bar u$")
        panel.arrow(ORIGIN, 3.2 * unit)
        panel.label(3.2 * unit, "$w$", shift=(-13, 2))
        panel.dots(ORIGIN, s=14)
        panel.label(ORIGIN, "$0$", shift=(5, -11))
        panel.label((1.2, -1.2), f"mean / sd = {centre / spread:.1f}", "green")
    return figure


def draw_parabola_over_ramp() -> Figure:
    """Show the parabola above the ramp, and the two parts of its average."""
    titles = ["The parabola is above a ramp", "Its average has two parts"]
    figure, (stack, chord) = canvases(
        titles, (-0.3, 1.05), (-0.25, 1.6), 3.1, plane=False
    )
    t, mean, spread = 2, 0.28, 0.36

    def parabola(panel: Canvas) -> None:
        a = np.linspace(-0.13, 1, 200)
        panel.line([(-0.3, 0), (1.02, 0)], "grey", lw=1)
        panel.line(np.column_stack([a, (1 - t * a) ** 2]), "blue", lw=2.5)

    stack.region([(-0.3, 0), (-0.3, 1), (0, 1), (0, 0)], "grey", 0.3)
    parabola(stack)
    stack.line([(-0.3, 1), (0, 1), (1 / (2 * t), 0), (1, 0)], "red", lw=2, ls="--")
    stack.label((-0.15, 0.45), "zero-\none\nloss", "grey")
    stack.label((-0.21, 1), "ramp", "red", shift=(0, 11))
    stack.label((0.25, 1.3), "$(1 - ta)^2$", "blue")
    for a, name in [(0, "$0$"), (1 / (2 * t), "$1/(2t)$"), (1 / t, "$1/t$")]:
        stack.line([(a, 0), (a, -0.04)], lw=1)
        stack.label((a, 0), name, shift=(0, -15), size=14)
    stack.label((1, 0), "$a$", shift=(0, -15))

    parabola(chord)
    ends = np.array([(a, (1 - t * a) ** 2) for a in (mean - spread, mean + spread)])
    on_curve, average = (1 - t * mean) ** 2, ends[:, 1].mean()
    chord.line(ends, "grey")
    chord.dots(ends, "blue")
    chord.line([(mean, 0), (mean, on_curve)], "purple", lw=4, solid_capstyle="butt")
    chord.line([(mean, on_curve), (mean, average)], "green", lw=4)
    chord.dots((mean, average))
    chord.label((mean, average), "average", shift=(5, 10), ha="left")
    chord.label((mean, 0.36), "$t^2 s^2$", "green", shift=(5, -5), ha="left")
    chord.label((mean, 0.1), r"$(1 - t\bar a)^2$", "purple", (-5, 1), ha="right")
    for side, name in [(-1, r"$\bar a - s$"), (0, r"$\bar a$"), (1, r"$\bar a + s$")]:
        a = mean + side * spread
        chord.line([(a, 0), (a, -0.04)], lw=1)
        chord.label((a, 0), name, shift=(0, -15))
    return figure
