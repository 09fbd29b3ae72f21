"""The class notebooks: the chapters in plain Markdown, with room for answers."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from flipteach.course._build.edition import Edition, as_markdown
from flipteach.course._build.plain import PlainWriter
from flipteach.course._build.references import References, read_references
from flipteach.course._build.sources import (
    CHAPTER_FILES,
    Repository,
    blaming,
    book_cells,
    chapter_number,
    chapter_paths,
    figure_of,
    has_tag,
    read_notebook,
    read_repository,
    read_title,
    write_notebook,
)

FORMAT_VERSION = 1
ROOM_FOR_WORDS = "*Your answer, in words and formulas:*"
_UNSOLVED = Edition(solutions_through=0)
_INSTALL_WHEEL = """\
# On a JupyterHub or in Colab, this installs the course's package.
import importlib.util
from pathlib import Path

if importlib.util.find_spec("flipteach") is None:
    wheels = list(Path().glob("flipteach-*.whl"))
    assert wheels, "Put the course's file flipteach-*.whl beside this notebook."
    %pip install --quiet {wheels[0]}"""


def class_notebooks(
    root: Path, edition: Edition = _UNSOLVED, *, has_wheel: bool = False
) -> dict[str, NotebookNode]:
    """Return the class notebook of each chapter of the edition, by file name.

    If their folder `has_wheel`, they install that and not the repository.
    """
    references, repository = read_references(root), read_repository(root)
    install = _INSTALL_WHEEL if has_wheel else _install_code(repository)
    title = as_markdown(edition.title or read_title(root))
    notebooks = {}
    for path in filter(edition.has, chapter_paths(root)):
        chapter = read_notebook(path)
        cells = _class_cells(chapter, path, references, solutions=edition.solves(path))
        if title:
            cells[0].source = f"*{title}*\n\n{cells[0].source}"
        if install:
            cells.insert(1, new_code_cell(install))
        notebooks[path.name] = _stamped(cells, chapter.metadata, edition)
    return notebooks


def _class_cells(
    chapter: NotebookNode, path: Path, references: References, *, solutions: bool
) -> list[NotebookNode]:
    writer, number = PlainWriter(references, path.parent), chapter_number(path)
    headings = chain([f"{number}."], (f"{number}.{section}." for section in count(1)))
    cells: list[NotebookNode] = []
    last_exercise = None
    for index, cell in book_cells(chapter):
        last_exercise = cell if has_tag(cell, "exercise") else last_exercise
        if has_tag(cell, "solution") and not solutions:
            cells += _room_for_answer(cell, last_exercise)
        elif not (has_tag(cell, "answer") and solutions):
            with blaming(path.name, cell, index):
                cells += _plain_cells(cell, writer, headings)
    if works := writer.works_cited():
        cells.append(new_markdown_cell(works))
    return cells


def _stamped(
    cells: list[NotebookNode], metadata: NotebookNode, edition: Edition
) -> NotebookNode:
    for index, cell in enumerate(cells):
        cell.id = f"cell-{index}"
    stamp = {"format_version": FORMAT_VERSION, "fingerprint": _fingerprint(cells)}
    # In each notebook, since a hidden file would not survive every way to hand out.
    hers = {"chapters": list(edition.chapters or ()), "title": edition.title or ""}
    marks = {"flipteach": stamp, "flipteach_edition": hers}
    return new_notebook(cells=cells, metadata=metadata | marks)


def notebooks_in(folder: Path) -> dict[Path, NotebookNode]:
    """Return the class notebooks in `folder`, in order."""
    found = {}
    for path in sorted(folder.glob(CHAPTER_FILES)):
        with suppress(OSError, TypeError, ValueError):
            found[path] = read_notebook(path)
    return {path: one for path, one in found.items() if "flipteach" in one.metadata}


def edition_in(folder: Path) -> Edition:
    """Return the chapters and the title with which `folder` was written, unsolved."""
    # One that was kept for its changes may be of an older edition, and so goes last.
    notebooks = sorted(notebooks_in(folder).values(), key=is_untouched, reverse=True)
    marks = [m for one in notebooks if (m := one.metadata.get("flipteach_edition"))]
    if not marks:
        return _UNSOLVED
    # No list of chapters stands for them all.
    lists = [mark.chapters for mark in marks]
    chapters = tuple(sorted(set().union(*lists))) if all(lists) else None
    return Edition(chapters, 0, marks[0].title or None)


def write_notebooks(
    notebooks: dict[str, NotebookNode], folder: Path, *, overwrite: bool = False
) -> list[Path]:
    """Write the notebooks, and return the files that were kept for having changed."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file, not a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for name, notebook in notebooks.items():
        path = folder / name
        if overwrite or is_missing(path) or _is_as_written(path):
            write_notebook(notebook, path)
        else:
            kept.append(path)
    return kept


def is_missing(path: Path) -> bool:
    """Return whether there is no file, or an empty one, which holds nobody's work."""
    return not path.exists() or (path.is_file() and path.stat().st_size == 0)


def is_untouched(notebook: NotebookNode) -> bool:
    """Return whether nobody has edited or run the notebook since it was written."""
    fingerprint = _fingerprint(notebook.cells)
    stamp = {"format_version": FORMAT_VERSION, "fingerprint": fingerprint}
    return bool(notebook.metadata.get("flipteach") == stamp)


def folded_cell(code: str, purpose: str) -> NotebookNode:
    """Return a cell whose code is folded. `purpose` follows "Run this cell"."""
    # JupyterLab shows the first line of a folded cell. A magic must stay first.
    if not code.startswith("%%"):
        code = f"# Run this cell{purpose}. Click to unfold its code.\n{code}"
    return new_code_cell(code, metadata={"jupyter": {"source_hidden": True}})


def _is_as_written(path: Path) -> bool:
    try:
        return is_untouched(read_notebook(path))
    except (AttributeError, KeyError, OSError, TypeError, ValueError):
        return False


def _plain_cells(
    cell: NotebookNode, writer: PlainWriter, headings: Iterator[str]
) -> Iterator[NotebookNode]:
    figure = figure_of(cell)
    if cell.cell_type == "raw":
        raise ValueError("Make this raw cell a Markdown cell or a code cell.")
    if cell.cell_type == "markdown":
        yield new_markdown_cell(writer.markdown(cell.source, headings))
    elif has_tag(cell, "hide-input", "hide-cell", "remove-input", "remove-cell"):
        what = f" to draw {writer.name(figure['name'])}" if figure else ""
        yield folded_cell(cell.source, what)
    else:
        yield new_code_cell(cell.source)
    if figure:
        yield new_markdown_cell(writer.caption(figure))
    if has_tag(cell, "problem"):
        yield new_markdown_cell(ROOM_FOR_WORDS)
        yield new_code_cell("# Your code, if the problem asks for any.")


def _room_for_answer(
    solution: NotebookNode, exercise: NotebookNode | None
) -> Iterator[NotebookNode]:
    """Yield what takes the place of a cell of a solution."""
    if solution.cell_type == "markdown":
        if exercise and has_tag(exercise, "compute"):
            yield new_code_cell("# Your code.")
        yield new_markdown_cell(ROOM_FOR_WORDS)


def _install_code(repository: Repository | None) -> str | None:
    if not repository:
        return None
    return (
        "# In Colab, this installs the course's package.\n"
        "import importlib.util\n\n"
        'if importlib.util.find_spec("flipteach") is None:\n'
        f"    %pip install --quiet {repository.requirement}"
    )


def _fingerprint(cells: list[NotebookNode]) -> str:
    """Digest all that a reader can change in the cells, outputs included."""
    return hashlib.sha256(json.dumps(cells, sort_keys=True).encode()).hexdigest()
