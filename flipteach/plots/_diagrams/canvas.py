"""What the diagrams are drawn with. Colours are named as in ``COLORS``."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Polygon
from numpy.typing import ArrayLike, NDArray

from flipteach.plots._style import COLORS

Range = tuple[float, float]

ORIGIN = np.zeros(2)
# How far the lighter colours are darkened, so that text in them can be read.
_TEXT_SHADE = {"green": 0.75, "grey": 0.7, "orange": 0.65, "purple": 0.75, "sky": 0.6}


def polar(degrees: ArrayLike, radius: float = 1) -> NDArray[np.float64]:
    """Return the vector at an angle, or a row for each of several angles."""
    angle = np.radians(degrees)
    return radius * np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def degrees_of(vector: ArrayLike) -> float:
    """Return the direction of a vector in the plane."""
    across, up = np.asarray(vector)
    return float(np.degrees(np.arctan2(up, across)))


def arc(
    first: float, last: float, radius: float = 1, centre: ArrayLike = ORIGIN
) -> NDArray[np.float64]:
    """Return points along a circle, between two angles in degrees."""
    return np.asarray(centre) + polar(np.linspace(first, last, 121), radius)


def box(x: Range, y: Range) -> NDArray[np.float64]:
    """Return the closed outline of a rectangle."""
    return np.column_stack([np.take(x, [0, 1, 1, 0, 0]), np.take(y, [0, 0, 1, 1, 0])])


def canvases(
    titles: Sequence[str], x: Range, y: Range, height: float = 3, *, plane: bool = True
) -> tuple[Figure, list["Canvas"]]:
    """Return a figure 7 inches wide, with a canvas under each title.

    In a `plane`, circles are round.
    """
    figure = Figure(figsize=(7, height))
    row = figure.subplots(1, len(titles), squeeze=False)[0]
    for ax, title in zip(row, titles, strict=True):
        ax.set(xlim=x, ylim=y, title=title, aspect="equal" if plane else "auto")
        ax.set_axis_off()
    return figure, [Canvas(ax) for ax in row]


class Canvas:
    """One panel of a diagram. Further options go to Matplotlib, and `ax` is at hand."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax

    def line(self, points: ArrayLike, color: str = "black", **options: Any) -> None:
        """Join the points."""
        across, up = np.asarray(points).T
        look: dict[str, Any] = {"color": COLORS[color], "lw": 1.5}
        self.ax.plot(across, up, **look | options)

    def arrow(
        self, start: ArrayLike, end: ArrayLike, color: str = "black", **options: Any
    ) -> None:
        """Draw a vector. With ``arrowstyle="<|-|>"`` it marks a length."""
        look: dict[str, Any] = {"arrowstyle": "-|>", "lw": 2, "mutation_scale": 15}
        look |= {"color": COLORS[color], "shrinkA": 0, "shrinkB": 0, "zorder": 3}
        self.ax.add_patch(FancyArrowPatch(_pair(start), _pair(end), **look | options))

    def region(self, corners: ArrayLike, color: str, alpha: float = 0.14) -> None:
        """Tint a polygon."""
        self.ax.add_patch(Polygon(corners, fc=COLORS[color], ec="none", alpha=alpha))

    def half_plane(self, normal: ArrayLike, color: str, at: ArrayLike = ORIGIN) -> None:
        """Tint the side towards `normal` of a dashed line through `at`."""
        inward, along = polar(degrees_of(normal) + np.array([0, 90]), 100)
        edge = np.asarray(at) + np.array([along, -along])
        self.region([*edge, *(edge[::-1] + inward)], color, 0.08)
        self.line(edge, "grey", ls="--")

    def dots(self, points: ArrayLike, color: str = "black", **options: Any) -> None:
        """Mark one point or several."""
        across, up = np.atleast_2d(np.asarray(points)).T
        look: dict[str, Any] = {"color": COLORS[color], "s": 36, "zorder": 4}
        self.ax.scatter(across, up, **look | options)

    def classes(self, points: ArrayLike, labels: ArrayLike, **options: Any) -> None:
        """Mark points as the plots do: blue discs for −1, red triangles for +1."""
        points, labels = np.asarray(points), np.asarray(labels)
        self.dots(points[labels < 0], "blue", **options)
        self.dots(points[labels > 0], "red", marker="^", **options)

    def right_angle(self, corner: ArrayLike, degrees: float, size: float = 0.1) -> None:
        """Mark the right angle that opens anticlockwise from a direction."""
        first, second = polar([degrees, degrees + 90], size)
        self.line(np.asarray(corner) + np.array([first, first + second, second]), lw=1)

    def label(
        self,
        at: ArrayLike,
        text: str,
        color: str = "black",
        shift: ArrayLike = ORIGIN,
        **options: Any,
    ) -> None:
        """Write at a point. `shift` is in printer's points, right and up."""
        shade = np.multiply(to_rgb(COLORS[color]), _TEXT_SHADE.get(color, 1))
        # The letters of formulas are the smaller, size for size.
        is_formula = text.startswith("$") and text.endswith("$")
        look: dict[str, Any] = {"size": 16 if is_formula else 13, "color": shade}
        look |= {"ha": "center", "va": "center", "annotation_clip": False, "zorder": 5}
        look["path_effects"] = [patheffects.withStroke(linewidth=2, foreground="w")]
        # Matplotlib spaces a transpose as if it were a relation.
        text = text.replace(r"^\top", r"^{\!\top\!}")
        self.ax.annotate(
            text, _pair(at), _pair(shift), textcoords="offset points", **look | options
        )


def _pair(point: ArrayLike) -> tuple[float, float]:
    across, up = np.asarray(point)
    return float(across), float(up)
