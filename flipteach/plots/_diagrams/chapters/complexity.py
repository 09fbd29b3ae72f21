"""Chapter 5: measuring complexity."""

import numpy as np
from matplotlib.figure import Figure

from flipteach.plots._diagrams.canvas import ORIGIN, arc, box, canvases, polar


def draw_ghost_sample() -> Figure:
    """Show one function's losses on a sample and its ghost, before and after swaps."""
    losses = np.array([[0, 0, 1, 0, 0], [1, 1, 1, 0, 1]])
    tosses = np.array([1, -1, 1, -1, -1])
    titles = ["A sample and its ghost", r"Swap where $\sigma_n = -1$"]
    figure, panels = canvases(titles, (-1.4, 4.6), (-2, 2.6), 3.2)
    for panel, signs in zip(panels, [np.ones_like(tosses), tosses], strict=True):
        for n, sign in enumerate(signs):
            for is_ghost, height in enumerate([1.4, 0][::sign]):
                disc = arc(0, 360, 0.42, (n, height))
                if losses[is_ghost, n]:
                    panel.region(disc, "red", 0.35)
                panel.line(disc, lw=1.2, ls=(0, (2, 2)) if is_ghost else "-")
                name = rf"$z\prime\!\!_{n + 1}$" if is_ghost else f"$z_{n + 1}$"
                panel.label((n, height), name, path_effects=[])
            color = "purple" if sign < 0 else "black"
            if sign < 0:
                look = {"arrowstyle": "<|-|>", "lw": 1.2, "mutation_scale": 9}
                panel.arrow((n, 0.44), (n, 0.96), color, **look)
            if signs is tosses:
                panel.label((n, 2.25), f"${sign:+}$", color)
            term = sign * (losses[1, n] - losses[0, n])
            panel.label((n, -1), f"${term:+}$" if term else "$0$", color)
        panel.line([(-0.45, -0.62), (4.45, -0.62)], "grey", lw=1)
    before, after = panels
    before.label((-0.95, 1.4), "$S$")
    before.label((-0.95, 0), r"$S\prime$")
    after.label((-0.95, 2.25), r"$\sigma_n$")
    before.label((2, -1.75), r"$g(z\prime\!\!_n) - g(z_n)$")
    after.label((2, -1.75), r"$\sigma_n\,(g(z\prime\!\!_n) - g(z_n))$")
    return figure


def draw_cone_and_slab() -> Figure:
    """Show two kinds of margin, and two points on which they disagree."""
    gamma, half_width = 0.42, 0.42
    opening = np.degrees(np.arccos(gamma))
    near, far = np.array([0.24, 0.2]), np.array([0.56, -1.6])
    others = [(1.1, 0.9), (1.7, 0.45), (1.3, -0.7), (1.8, -1.1), (1.45, 1.4)]
    others += [(-1, 0.7), (-1.6, 1.1), (-1.4, -0.2), (-0.9, -0.9), (-1.7, -1.2)]
    points = np.array([near, far, *others])
    titles = ["Cosine margin: a cone", "Distance: a slab"]
    figure, (cone, slab) = canvases(titles, (-2, 2), (-1.8, 1.6), 3.6)
    for side, color in [(1, "red"), (-1, "blue")]:
        rim = side * arc(-opening, opening, 9)
        cone.region([ORIGIN, *rim], color, 0.12)
        cone.line([rim[0], ORIGIN, rim[-1]], color, lw=1.2)
        slab_side = side * box((half_width, 9), (-9, 9))
        slab.region(slab_side, color, 0.12)
        slab.line(slab_side[[0, 3]], color, lw=1.2)
    for panel in (cone, slab):
        panel.line([(0, -2), (0, 2)], "grey", ls="--")
        panel.arrow(ORIGIN, (1.2, 0))
        panel.label((1.2, 0), "$h$", shift=(9, 0))
        panel.classes(points, np.sign(points[:, 0]), s=50)
        panel.label(near, "$x_1$", shift=(0, 15) if panel is slab else (15, 5))
        panel.label(far, "$x_2$", shift=(15, 2) if panel is slab else (-14, 2))
    cone.line(arc(-opening, 0, 0.4), lw=1)
    cone.label(polar(-opening / 2, 0.4), r"arccos $\gamma$", shift=(31, -4))
    mark = {"arrowstyle": "<|-|>", "lw": 1.2, "mutation_scale": 9}
    slab.arrow((-half_width, 1), (0, 1), "black", **mark)
    slab.label((-half_width / 2, 1), r"$\rho$", shift=(0, 12))
    lengths = r"\Vert h \Vert \Vert x \Vert"
    cone.label((0, -1.8), rf"$y\,h^\top x \geq \gamma\,{lengths}$", shift=(0, -18))
    slab.label((0, -1.8), r"$y\,h^\top x \geq \rho\,\Vert h \Vert$", shift=(0, -18))
    return figure


def draw_ramp_over_step() -> Figure:
    """Show the ramp loss above the zero-one loss."""
    gamma = 0.42
    figure, (panel,) = canvases([""], (-1.1, 1.15), (-0.45, 1.3), 2.3, plane=False)
    panel.arrow((-1.05, 0), (1.1, 0), "grey", lw=1, zorder=1)
    panel.region([(0, 0), (0, 1), (gamma, 0)], "orange", 0.3)
    panel.line([(-1, 1), (0, 1), (gamma, 0), (1, 0)], "green", lw=4)
    panel.line([(-1, 1), (0, 1), (0, 0), (1, 0)], ls="--")
    for at, name in [(-1, "-1"), (0, "0"), (gamma, r"\gamma"), (1, "1")]:
        panel.line([(at, 0), (at, -0.05)], "grey", lw=1)
        panel.label((at, 0), f"${name}$", shift=(0, -15))
    panel.label((1.1, 0), "$a$", shift=(3, 11))
    panel.label((-1, 1), "$1$", shift=(-11, 0))
    panel.label((0, 0.45), "zero-one loss", shift=(-8, 0), ha="right")
    panel.label((gamma / 2, 0.6), r"$\phi_\gamma(a)$", "green", (8, 4), ha="left")
    for at, name in [(-0.5, "wrong"), (gamma / 2, "narrow"), ((1 + gamma) / 2, "safe")]:
        panel.label((at, 0), name, "grey", (0, -15))
    return figure
