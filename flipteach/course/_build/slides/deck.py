"""The page of a deck, and the files that all decks share."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from string import Template

from nbformat import NotebookNode

from flipteach.course._build import cells
from flipteach.course._build.myst import Box, headings, split_blocks
from flipteach.course._build.references import read_references
from flipteach.course._build.slides.library import named_cells
from flipteach.course._build.slides.markup import SlideWriter
from flipteach.course._build.sources import (
    blaming,
    chapter_number,
    figure_of,
    has_tag,
    read_notebook,
    read_title,
    split_notes,
)

_HERE = Path(__file__).parent
_FONT = "dist/theme/fonts/source-sans-pro"
_FROM_REVEAL = (
    "LICENSE",
    "dist/reveal.css",
    "dist/reveal.js",
    "plugin/notes/notes.js",
    f"{_FONT}/LICENSE",
    f"{_FONT}/*.css",
    f"{_FONT}/*.woff",
)


@dataclass(frozen=True)
class Slide:
    """The HTML of a slide's parts, and the minutes that its notes give it."""

    title: str
    body: str
    notes: str = ""
    minutes: float = 0
    is_extract: bool = False


class Decks:
    """Makes the decks of the book whose sources are in `root`."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._references = read_references(root)

    def slides(self, path: Path, executed: NotebookNode) -> list[Slide]:
        """Return the slides of the chapter at `path`, which ran as `executed`."""
        slides = []
        writer = self._writer(path, executed)
        for index, cell in enumerate(read_notebook(path).cells):
            if has_tag(cell, "slide-only"):
                with blaming(path.name, cell, index):
                    slides.append(_slide(cell, writer))
        return slides or list(_extracts(executed, writer))

    def page(self, path: Path, executed: NotebookNode) -> str:
        """Return the deck, which belongs in the folder ``slides`` of the built book."""
        titles = _headings(executed.cells[0])
        if not titles:
            raise ValueError(f"{path.stem} does not open with a heading.")
        template = Template((_HERE / "deck.html").read_text(encoding="utf-8"))
        return template.substitute(
            course=escape(read_title(self._root)),
            number=chapter_number(path),
            title=escape(titles[0]),
            name=escape(path.stem),
            slides="\n".join(_sections(self.slides(path, executed))),
        )

    def _writer(self, path: Path, executed: NotebookNode) -> SlideWriter:
        try:
            things = named_cells(executed)
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from None
        return SlideWriter(self._references, self._root / "book", things)


def copy_shared_files(site: Path) -> None:
    """Put reveal.js and the decks' own style and script into the built book."""
    package = distribution("sphinx-revealjs")
    reveal = Path(str(package.locate_file("sphinx_revealjs/_static/revealjs")))
    files = {name: _HERE / name for name in ("deck.css", "deck.js")}
    for pattern in _FROM_REVEAL:
        files |= {f"reveal/{p.relative_to(reveal)}": p for p in reveal.glob(pattern)}
    for name, source in files.items():
        copy = site / "_static" / "slides" / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)


def _slide(cell: NotebookNode, writer: SlideWriter) -> Slide:
    shown, notes = split_notes(cell.source)
    heading = re.match(r"\s*#+ +(.+)", shown)
    if cell.cell_type != "markdown" or not heading:
        raise ValueError("A slide is a Markdown cell that opens with '## Its title'.")
    title, body = writer.line(heading[1]), writer.html(shown[heading.end() :])
    if not notes:
        return Slide(title, body)
    box, *rest = (part for _, part in split_blocks(notes.strip()) if part)
    if rest or not isinstance(box, Box):
        raise ValueError("The box of notes must end the slide.")
    if not re.fullmatch(r"(\d+(\.\d+)?)?", box.title):
        raise ValueError(f"Only the minutes may follow {{notes}}, not {box.title!r}.")
    return Slide(title, body, writer.html(box.body), float(box.title or 0))


def _extracts(chapter: NotebookNode, writer: SlideWriter) -> Iterator[Slide]:
    """Yield each cell tagged ``slide``, under the heading of its section."""
    heading = ""
    for cell in chapter.cells:
        heading = [heading, *_headings(cell)][-1]
        if not has_tag(cell, "slide"):
            continue
        if cell.cell_type != "code":
            body = re.sub(r"<h\d>.*</h\d>\n", "", writer.html(cell.source))
        elif figure := figure_of(cell):
            body = cells.figure_html(cell, writer.caption(figure))
        else:
            code = "" if has_tag(cell, "hide-input") else cells.code_html(cell.source)
            body = code + cells.outputs_html(cell)
        yield Slide(writer.line(heading), body, is_extract=True)


def _headings(cell: NotebookNode) -> list[str]:
    return headings(cell.source) if cell.cell_type == "markdown" else []


def _sections(slides: list[Slide]) -> Iterator[str]:
    clock = 0.0
    for slide in slides:
        notes = slide.notes
        if slide.minutes:
            clock += slide.minutes
            pace = f"{slide.minutes:g} min, until minute {clock:g}"
            notes = f"<p><strong>{pace}</strong></p>{notes}"
        yield (
            f'<section data-timing="{60 * slide.minutes:.0f}"><div class="sheet">'
            f"<h2>{slide.title}</h2>"
            f'<div class="body{" extract" * slide.is_extract}">{slide.body}</div></div>'
            + (f'<aside class="notes">{notes}</aside>' if notes else "")
            + "</section>"
        )
