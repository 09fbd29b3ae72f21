"""A part of what a cell holds: some rows, some lines, a function or one number."""

import ast
import re
from collections.abc import Sequence
from html import unescape
from typing import TypeVar

from nbformat import NotebookNode

from flipteach.course._build.cells import Grid

Item = TypeVar("Item")

_NUMBER = r"[-−+]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-−+]?\d+)?%?"


def by_position(items: Sequence[Item], wanted: str, noun: str) -> list[Item]:
    """Return the items that a text such as ``1, 3-5`` counts from 1."""
    chosen: list[Item] = []
    for span in wanted.split(","):
        ends = re.fullmatch(r" *(\d+)(?:-(\d+))? *", span)
        if not ends or not 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= len(items):
            raise ValueError(
                f"Choose {noun} from 1 to {len(items)}, as in '1, 3-5', not {wanted!r}."
            )
        chosen += items[int(ends[1]) - 1 : int(ends[2] or ends[1])]
    return chosen


def definition(source: str, name: str) -> str:
    """Return the function or class of this name in the code of a cell."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
            return "\n".join(source.split("\n")[node.lineno - 1 : node.end_lineno])
    raise ValueError(f"The cell does not define {name!r}.")


def printed(cell: NotebookNode) -> str:
    """Return the text of the cell's outputs, without its tables and pictures."""
    return "".join(
        output.get("text") or f"{output.data['text/plain']}\n"
        for output in cell.outputs
        if "text" in output or set(output.get("data", ())) == {"text/plain"}
    ).rstrip()


def grid_of(cell: NotebookNode) -> Grid:
    """Return the rows of the cell's table: headings, alignments, and then the body."""
    texts = [output.get("data", {}).get("text/markdown", "") for output in cell.outputs]
    tables = [text for text in texts if text.startswith("|")]
    if len(tables) != 1:
        raise ValueError(f"The cell must show one table, but shows {len(tables)}.")
    rows = tables[0].strip().split("\n")
    return [[entry.strip() for entry in row.split("|")[1:-1]] for row in rows]


def subgrid(grid: Grid, rows: str | None, columns: str | None) -> Grid:
    """Keep the rows and the columns that are listed between semicolons."""
    if rows:
        body, firsts = grid[2:], [row[0] for row in grid[2:]]
        grid = grid[:2] + [body[i] for i in _places(firsts, rows, "row")]
    if columns:
        places = _places(grid[0], columns, "column")
        grid = [[row[i] for i in places] for row in grid]
    return grid


def transposed(grid: Grid) -> Grid:
    """Turn the columns into rows."""
    head, *body = map(list, zip(grid[0], *grid[2:], strict=True))
    return [head, [":--", *["--:"] * (len(head) - 1)], *body]


def number_in(cell: NotebookNode, keys: list[str]) -> str:
    """Return the entry at a row and a column, or the number printed after some words.

    A table of one row needs only the column.
    """
    if len(keys) == 1 and keys[0] in printed(cell):
        found = re.findall(rf"{re.escape(keys[0])}[^\d\n]*?({_NUMBER})", printed(cell))
        if len(found) != 1:
            raise ValueError(f"{len(found)} numbers follow {keys[0]!r} in the output.")
        return found[0]
    if len(keys) in (1, 2):
        entries = subgrid(grid_of(cell), "".join(keys[:-1]), keys[-1])[2:]
        if len(entries) == len(entries[0]) == 1:
            return entries[0][0]
    raise ValueError("Write a number as {number}`NAME; ROW; COLUMN`.")


def as_percentage(number: str) -> str:
    """Return 0.125 as 12.5%, with the same digits."""
    if not (parts := re.fullmatch(r"[-−+]?\d+\.(\d{2,})", number)):
        raise ValueError(f"{number} cannot be written as a percentage.")
    return f"{float(number.replace('−', '-')):.{len(parts[1]) - 2}%}"


def with_true_minus(entry: str) -> str:
    """Return a number with minus signs for its hyphens, and other text as it is."""
    return entry.replace("-", "−") if re.fullmatch(_NUMBER, entry) else entry


def _places(names: list[str], wanted: str, noun: str) -> list[int]:
    names = [with_true_minus(unescape(name)) for name in names]
    places: list[int] = []
    for key in (with_true_minus(key.strip()) for key in wanted.split(";")):
        if key.startswith("#"):
            places += by_position(range(len(names)), key[1:], f"{noun}s")
        elif names.count(key) == 1:
            places.append(names.index(key))
        else:
            raise ValueError(
                f"{names.count(key)} {noun}s are called {key!r}. Choose from "
                f"'{'; '.join(names)}', or give a position, such as #2."
            )
    return places
