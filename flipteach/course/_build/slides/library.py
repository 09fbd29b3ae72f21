"""The things in the book that a slide can show, each under its label or name."""

from nbformat import NotebookNode

from flipteach.course._build.myst import Box, Formula
from flipteach.course._build.sources import book_cells, figure_of, has_tag

Thing = Box | Formula | NotebookNode


def named_cells(chapter: NotebookNode) -> dict[str, Thing]:
    """Return the figures of a chapter, and the cells with a name in their metadata."""
    cells: dict[str, Thing] = {}
    # Without the solutions, so that a deck is the same in every edition.
    for cell in (c for _, c in book_cells(chapter) if not has_tag(c, "solution")):
        names = {cell.metadata.get("name"), (figure_of(cell) or {}).get("name")}
        for name in filter(None, names):
            if name in cells:
                raise ValueError(f"Two cells have the name {name!r}.")
            cells[name] = cell
    return cells
