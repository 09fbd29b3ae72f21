"""Chapter 1: concentration."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy import stats

from flipteach.concentration import clopper_pearson_limit
from flipteach.plots._diagrams.canvas import box, canvases, degrees_of, polar
from flipteach.plots._style import COLORS


def draw_risk_and_sample() -> Figure:
    """Show the risk as an area, and the empirical risk as a share of points."""
    titles = ["All cases", "A sample", "Another sample"]
    figure, panels = canvases(titles, (-0.03, 1.03), (-0.24, 1.03), 3)
    risk, N, centre = 0.2, 25, np.array([0.62, 0.58])

    def reach(degrees: NDArray[np.float64]) -> NDArray[np.float64]:
        # The waves add (0.2² + 0.1²) / 2 to the area of a disc.
        angle = np.radians(degrees)
        waves = 1 + 0.2 * np.cos(2 * angle - 1) + 0.1 * np.sin(3 * angle)
        return np.asarray(np.sqrt(risk / (1.025 * np.pi)) * waves)

    around = np.linspace(0, 360, 181)
    outline = centre + polar(around) * reach(around)[:, None]
    square = box((0, 1), (0, 1))
    for panel in panels:
        panel.region(square, "grey", 0.08)
        panel.line(square, "grey", lw=1)
        panel.region(outline, "red", 0.2)
    panels[0].label(centre, "$h(x) \\ne y$", "red", path_effects=[])
    panels[0].label((0.1, 0.1), r"$\mathcal{D}$")
    panels[0].label((0.5, -0.14), rf"$\mathrm{{err}}(h) = {risk}$")
    for panel, seed in zip(panels[1:], (7, 23), strict=True):
        points = np.random.default_rng(seed).uniform(0.02, 0.98, (N, 2))
        directions = np.array([degrees_of(point - centre) for point in points])
        is_wrong = np.linalg.norm(points - centre, axis=1) < reach(directions)
        panel.dots(points[~is_wrong], "grey", s=22)
        panel.dots(points[is_wrong], "red", marker="x", lw=2.2)
        share = rf"$\widehat{{\mathrm{{err}}}}(h) = {is_wrong.sum()}/{N}$"
        panel.label((0.5, -0.14), share)
    return figure


def draw_tilted_variable() -> Figure:
    """Show that reweighting moves a distribution, but never out of its interval."""
    slopes, values = [0, 3, 8], np.linspace(0, 1, 9)
    titles = ["$X$ itself", r"$Z$, at a small $\lambda$", r"$Z$, at a large $\lambda$"]
    figure, panels = canvases(titles, (-0.14, 1.14), (-0.24, 0.62), 2.7, plane=False)
    original = np.array([24, 26, 18, 11, 7, 5, 4, 3, 2]) / 100
    for panel, slope in zip(panels, slopes, strict=True):
        chances = original * np.exp(slope * values)
        chances /= chances.sum()
        mean = chances @ values
        spread = np.sqrt(chances @ (values - mean) ** 2)
        panel.ax.bar(values, chances, 0.09, color=COLORS["blue"])
        panel.line([(0, 0), (1, 0)], lw=1)
        for end, name in [(0, r"$\alpha$"), (1, r"$\beta$")]:
            panel.line([(end, -0.13), (end, 0.6)], "grey", ls=":", lw=1)
            panel.label((end, -0.19), name)
        ends = (mean - spread, -0.07), (mean + spread, -0.07)
        panel.arrow(*ends, "green", arrowstyle="<|-|>", mutation_scale=10)
    panels[1].label((0.5, 0.42), "weights\n$\\propto e^{\\lambda X}$", "blue", size=14)
    panels[0].label((0.42, -0.17), "spread", "green")
    return figure


def draw_best_exponent() -> Figure:
    """Show the exponent of the Chernoff method as the gap under a line."""
    figure, (panel,) = canvases([""], (-0.15, 3.5), (-0.17, 1.2), 3.2, plane=False)
    risk, epsilon = 0.1, 0.3
    slopes, best = np.linspace(0, 3, 121), 4 * epsilon
    line, parabola = slopes * epsilon, slopes**2 / 8
    psi = np.log(1 - risk + risk * np.exp(slopes)) - slopes * risk
    lens = np.column_stack([slopes, parabola])[parabola <= line + 1e-9]
    panel.region(lens, "green")
    panel.line([(0, 1.15), (0, 0), (3.1, 0)], "grey", lw=1)
    panel.label((3.1, 0), r"$\lambda$", shift=(10, 0))
    for heights, name, color, style, up in [
        (parabola, r"$\lambda^2/8$", "red", "--", 0),
        (line, r"$\lambda\varepsilon$", "black", "-", 3),
        (psi, r"$\psi(\lambda)$", "blue", "-", -6),
    ]:
        panel.line(np.column_stack([slopes, heights]), color, ls=style, lw=2)
        panel.label((3, heights[-1]), name, color, shift=(7, up), ha="left")
    low, high = (best, best**2 / 8), (best, best * epsilon)
    panel.arrow(low, high, "green", arrowstyle="<|-|>", mutation_scale=10)
    panel.line([(best, 0), low], "grey", ls=":", lw=1)
    panel.label((best, 0), r"$4\varepsilon$", shift=(0, -12))
    panel.label(high, r"widest gap: $2\varepsilon^2$", "green", (-28, 24), size=15)
    return figure


def draw_ruling_out() -> Figure:
    """Show the chance of so few errors under three candidate risks."""
    N, seen, counts = 50, 4, np.arange(23)
    limit = float(clopper_pearson_limit(seen, N))
    titles = ["A low $p$ survives", r"The limit $\bar p(J)$", "A high $p$ is ruled out"]
    figure, panels = canvases(titles, (-1.5, 23), (-0.075, 0.235), 2.8, plane=False)
    for panel, p, sign in zip(panels, [0.11, limit, 0.23], ">=<", strict=True):
        chances = stats.binom.pmf(counts, N, p)
        colors = np.where(counts <= seen, COLORS["red"], COLORS["sky"])
        panel.ax.bar(counts, chances, 0.85, color=colors)
        panel.line([(-1, 0), (22.5, 0)], lw=1)
        panel.line([(seen + 0.5, 0), (seen + 0.5, 0.2)], ls="--", lw=1)
        panel.label((seen, 0), "$J$", shift=(0, -11))
        panel.label((22.5, 0), "errors", "grey", shift=(0, -11), ha="right")
        panel.label((22, 0.2), f"$p = {p:.2f}$", ha="right")
        panel.label((11, -0.062), rf"$B(J, p) {sign} \delta$", "red")
    return figure
