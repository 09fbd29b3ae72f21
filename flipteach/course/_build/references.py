"""The book's numbers and citations, worked out without building the book."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from pybtex.database import Entry, parse_file
from pybtex.richtext import Text

from flipteach.course._build.myst import Box, Formula, Heading, all_blocks
from flipteach.course._build.sources import (
    blaming,
    book_cells,
    book_files,
    figure_of,
    has_tag,
    quotable_chapters,
    read_notebook,
)

STATEMENTS = (
    "prf:algorithm",
    "prf:corollary",
    "prf:definition",
    "prf:example",
    "prf:lemma",
    "prf:proposition",
    "prf:remark",
    "prf:theorem",
)
_LABELLED_HEADING = re.compile(r"^\(([\w-]+)\)=\n+#+ (.+)$", re.M)
# The paragraph that defines a term, to which the index of terms leads.
_TERM = re.compile(r"^\((term-[\w-]+)\)=$", re.M)


@dataclass(frozen=True)
class Citation:
    """An entry of the bibliography, in plain text."""

    authors: str
    year: str
    full: str


@dataclass(frozen=True)
class References:
    """What each label is called ("Lemma 7.2"), and the work behind each citation."""

    names: dict[str, str]
    citations: dict[str, Citation]
    #: The stem of the file that has each label.
    pages: dict[str, str]
    #: The labelled statements, equations and exercises. None is from a solution.
    blocks: dict[str, Box | Formula]


def read_references(root: Path) -> References:
    """Return the references of the book whose sources are in `root`."""
    names: dict[str, str] = {}
    pages: dict[str, str] = {}
    blocks: dict[str, Box | Formula] = {}
    # The other pages may use any markup, since no notebook is made of them.
    for page in (path for path in book_files(root) if path.suffix == ".md"):
        for label, title in _LABELLED_HEADING.findall(page.read_text(encoding="utf-8")):
            names[label], pages[label] = title, page.stem
    for path in quotable_chapters(root):
        counts: Counter[str] = Counter()
        for index, cell in book_cells(read_notebook(path)):
            with blaming(path.name, cell, index):
                for counter, label, pattern in _named_things(cell):
                    counts[counter] += 1
                    number = f"{int(path.name[:2])}.{counts[counter]}"
                    names[label] = pattern.replace("%s", number)
                    pages[label] = path.stem
            if cell.cell_type == "markdown" and not has_tag(cell, "solution"):
                for block in all_blocks(cell.source):
                    if isinstance(block, Box | Formula) and block.label:
                        blocks[block.label] = block
    names.pop("", None)
    entries = parse_file(root / "book" / "references.bib", encoding="utf-8").entries
    citations = {key: _citation(entry) for key, entry in entries.items()}
    return References(names, citations, pages, blocks)


def _named_things(cell: NotebookNode) -> Iterator[tuple[str, str, str]]:
    """Yield the counter, the label and the form of the name of each."""
    if figure := figure_of(cell):
        yield "figure", figure["name"], "Figure %s"
    for label in _TERM.findall(cell.source):
        yield "term", label, label.removeprefix("term-").replace("-", " ")
    for block in all_blocks(cell.source) if cell.cell_type == "markdown" else ():
        match block:
            case Heading(_, title, label):
                yield "heading", label, title
            case Formula(_, label) if label:
                yield "equation", label, "(%s)"
            case Box(_, title, options) if "nonumber" in options:
                yield "unnumbered", block.label, title
            case Box("figure", _, _, caption) if caption.strip():
                yield "figure", block.label, "Figure %s"
            case Box("exercise"):
                yield "exercise", block.label, "Exercise %s"
            case Box(kind) if kind in STATEMENTS:
                yield (
                    "statement",
                    block.label,
                    f"{kind.removeprefix('prf:').title()} %s",
                )


def _citation(entry: Entry) -> Citation:
    people = entry.persons.get("author") or entry.persons["editor"]
    surnames = [_plain(" ".join(p.prelast_names + p.last_names)) for p in people]
    authors = " and ".join(surnames) if len(people) < 3 else f"{surnames[0]} et al."
    fields = {name.lower(): _plain(value) for name, value in entry.fields.items()}
    places = ("journal", "booktitle", "publisher", "howpublished", "institution")
    where = [fields[name] for name in (*places, "volume", "pages") if name in fields]
    full = f"{', '.join(surnames)} ({fields['year']}). *{fields['title']}*."
    return Citation(authors, fields["year"], f"{full} {', '.join(where)}".strip())


def _plain(latex: str) -> str:
    return re.sub(r"\s+", " ", str(Text.from_latex(latex)))
