"""Chapter 2: PAC learning."""

import numpy as np
from matplotlib.figure import Figure

from flipteach.plots._diagrams.canvas import arc, box, canvases, polar


def draw_union_bound() -> Figure:
    """Show the samples that mislead about one hypothesis, and about some."""
    titles = ["Samples that mislead about $h_1$", "…about some $h$ in the class"]
    figure, (one, some) = canvases(titles, (-0.03, 1.53), (-0.27, 1.03), 3.2)
    frame = box((0, 1.5), (0, 1))
    centres = [(0.27, 0.72), (0.66, 0.78), (0.84, 0.68), (1.26, 0.76), (1.2, 0.27)]
    for panel, shown in [(one, centres[:1]), (some, centres)]:
        panel.region(frame, "grey", 0.08)
        panel.line(frame, "grey", lw=1)
        for number, centre in enumerate(shown, 1):
            panel.region(arc(0, 360, 0.14, centre), "red", 0.25)
            panel.line(arc(0, 360, 0.14, centre), "red", lw=1)
            panel.label(centre, f"$h_{number}$", path_effects=[])
    one.label((0.75, 0.25), "all samples", "grey")
    some.label((0.5, 0.25), "good for\nevery $h$ at once", "grey")
    one.label((0.75, -0.15), r"$\mathrm{area} \leq e^{-2N\varepsilon^2}$", "red")
    some.label((0.75, -0.15), r"$\mathrm{area} \leq M e^{-2N\varepsilon^2}$", "red")
    return figure


def draw_two_epsilon() -> Figure:
    """Show the three steps from the best risk to the risk of the ERM."""
    figure, (panel,) = canvases([""], (-0.8, 2.75), (-0.5, 1.75), 2.9, plane=False)
    # The unit across is ε. The ERM has only just the better score.
    risks, scores = (
        {r"h^{\!*}": 0.0, r"\hat h": 1.62},
        {r"h^{\!*}": 0.95, r"\hat h": 0.68},
    )
    for height, name in [(1, "risk"), (0, "empirical\nrisk")]:
        panel.arrow((-0.25, height), (2.65, height), "grey", lw=1)
        panel.label((-0.3, height), name, "grey", ha="right")
    for name, color, side in [(r"h^{\!*}", "green", 1), (r"\hat h", "red", -1)]:
        top, bottom = (risks[name], 1), (scores[name], 0)
        panel.arrow(top, bottom, color, shrinkA=5, shrinkB=5)
        panel.dots([top, bottom], color, s=60)
        panel.label(top, rf"$\mathrm{{err}}({name})$", color, shift=(0, 16))
        score = rf"$\widehat{{\mathrm{{err}}}}({name})$"
        panel.label(bottom, score, color, shift=(16 * side, -19))
    panel.label((0.33, 0.45), r"bad luck $\leq \varepsilon$", "green", ha="right")
    panel.label((1.3, 0.45), r"good luck $\leq \varepsilon$", "red", ha="left")
    panel.arrow((0, 1.52), (2, 1.52), arrowstyle="|-|", mutation_scale=4, lw=1.2)
    panel.line([(2, 1), (2, 1.52)], "grey", ls=":", lw=1)
    panel.label((1, 1.52), r"$2\varepsilon$", shift=(0, 11))
    return figure


def draw_two_errors() -> Figure:
    """Show approximation and estimation error in a small class and a large one."""
    titles = ["A small class", "A large class"]
    figure, panels = canvases(titles, (-1.15, 1.95), (-1.1, 1.1), 2.9)
    best = np.array([1.45, 0])
    for panel, radius in zip(panels, (0.42, 1.05), strict=True):
        nearest = polar(0, radius)
        chosen = polar(150, 0.55 * radius)
        panel.region(arc(0, 360, radius), "grey")
        panel.line(arc(0, 360, radius), "grey", lw=1)
        panel.line([chosen, nearest], "red", lw=3)
        panel.line([nearest, best], "blue", lw=3)
        panel.dots([chosen, nearest, best])
        panel.label(chosen, r"$\hat h$", shift=(-2, -15))
        panel.label(nearest, r"$h^{\!*}$", shift=(13, 13))
        panel.label(best, "best\nof all", shift=(7, 0), ha="left")
        panel.label(polar(270, radius), r"$\mathcal{H}$", "grey", shift=(0, 12))
    panels[0].label((1.1, -0.45), "approximation", "blue")
    panels[1].label((0.15, 0.48), "estimation", "red")
    return figure


def draw_unseen_labels() -> Figure:
    """Show two labellings that agree on the sample, and nowhere else."""
    figure, (panel,) = canvases([""], (-3.6, 11.6), (-0.5, 2.5), 2.1, plane=False)
    places = np.arange(12)
    is_seen = np.isin(places, [1, 2, 5, 8, 10])
    first = np.where(places < 6, -1, 1)
    for place in places[is_seen]:
        panel.region(box((place - 0.42, place + 0.42), (-0.4, 2.4)), "grey")
    for place in places[~is_seen]:
        panel.label((place, 2), "?", "grey", size=16)
    for height, name, labels in [
        (2, "the sample", first * is_seen),
        (1, "one labelling", first),
        (0, "another", np.where(is_seen, first, -first)),
    ]:
        panel.classes(np.column_stack([places, np.full(12, height)]), labels, s=110)
        panel.label((-0.7, height), name, ha="right")
    return figure
