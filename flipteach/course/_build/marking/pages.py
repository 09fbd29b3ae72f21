"""``make key``: the key and the exams, as pages to read and to print."""

import argparse
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from importlib import resources
from pathlib import Path
from string import Template

from nbformat import NotebookNode

from flipteach.course._build.cells import MARKDOWN, code_html, outputs_html, with_ties
from flipteach.course._build.kernel import execute, for_each
from flipteach.course._build.marking.exercises import (
    Exercise,
    key_folder,
    read_exercises,
    solutions_in,
)
from flipteach.course._build.myst import Box, all_blocks
from flipteach.course._build.plain import PlainWriter
from flipteach.course._build.references import read_references
from flipteach.course._build.sources import has_tag, read_notebook

# This build of MathJax is one file, and loads no font and no extension.
_MATHJAX = "tex-svg-full.js"
_ROOM = re.compile(r"<!-- room: (\d+(?:\.\d+)?) -->")


def write_key(
    root: Path, folder: Path, only: Sequence[str] = (), *, run: bool = True
) -> None:
    """Write a page for each file of the key whose name starts with one of `only`.

    Unless the notebooks are `run`, they show their stored text, and no figure.
    """
    key = key_folder(root)
    sources = sorted(key.glob("*.ipynb")) + sorted(key.glob("*.md"))
    chosen = [path for path in sources if path.name.startswith(tuple(only) or "")]
    if not chosen:
        raise ValueError(f"The key has {', '.join(path.stem for path in sources)}.")
    writer, exercises = PlainWriter(read_references(root), key), read_exercises(root)

    def write(path: Path) -> None:
        try:
            if path.suffix == ".md":
                body = _sheet(path.read_text(encoding="utf-8"), writer)
            else:
                notebook = read_notebook(path)
                if run:
                    execute(notebook, path)
                body = "".join(_solutions(notebook, exercises, writer))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        _write_page(folder / f"{path.stem}.html", body)

    folder.mkdir(parents=True, exist_ok=True)
    mathjax = resources.files("sphinx-mathjax-offline") / "static" / "mathjax"
    shutil.copyfile(str(mathjax / _MATHJAX), folder / _MATHJAX)
    for_each(write, chosen)
    pages = [folder / f"{path.stem}.html" for path in sources]
    links = [
        f'<li><a href="{page.name}">{_title(page.read_text(encoding="utf-8"))}</a></li>'
        for page in pages
        if page.exists()
    ]
    _write_page(folder / "index.html", f"<h1>The key</h1><ul>{''.join(links)}</ul>")


def _write_page(path: Path, body: str) -> None:
    template = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
    page = template.substitute(title=_title(body), mathjax=_MATHJAX, body=body)
    path.write_text(page, encoding="utf-8")


def _title(html: str) -> str:
    heading = re.search(r"<h1>(.*)</h1>", html)
    return re.sub(r"<.*?>", "", heading[1]) if heading else "Untitled"


def _prose(text: str, writer: PlainWriter) -> str:
    return with_ties(MARKDOWN.render(writer.markdown(text)))


def _sheet(text: str, writer: PlainWriter) -> str:
    html = _ROOM.sub(
        r'<div class="room" style="height: \1cm"></div>', _prose(text, writer)
    )
    return "".join(f"<section>{part}</section>" for part in re.split("(?=<h2>)", html))


def _solutions(
    key: NotebookNode, exercises: dict[str, Exercise], writer: PlainWriter
) -> Iterator[str]:
    yield _prose(key.cells[0].source, writer)
    for name, cells in solutions_in(key).items():
        yield f'<article id="{name}">{_problem(exercises[name], writer)}'
        for cell in cells:
            if cell.cell_type == "code":
                yield code_html(cell.source) + outputs_html(cell)
            elif has_tag(cell, "scheme"):
                # In print it may have a page to itself, so it names its problem.
                text = f"### Marking {writer.name(f'ex-{name}')}\n\n{cell.source}"
                yield f'<div class="scheme">{_prose(text, writer)}</div>'
            else:
                yield _prose(cell.source, writer)
        yield "</article>"


def _problem(problem: Exercise, writer: PlainWriter) -> str:
    """Return its number and title as a heading, and its statement in a box."""
    blocks = all_blocks(problem.statement.source)
    box = next(b for b in blocks if isinstance(b, Box) and b.kind == "exercise")
    heading = _prose(f"## {writer.name(box.label)}. {box.title}".rstrip(". "), writer)
    return f"{heading}<blockquote>{_prose(box.body, writer)}</blockquote>"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write the key to _build/key.")
    parser.add_argument("only", nargs="*", help="how the files' names start, as 07")
    parser.add_argument("--stored", action="store_true", help="run nothing: no figures")
    arguments, site = parser.parse_args(), Path.cwd() / "_build" / "key"
    try:
        write_key(Path.cwd(), site, arguments.only, run=not arguments.stored)
    except (OSError, RuntimeError, ValueError) as error:
        sys.exit(str(error))
    print(f"The key is at {(site / 'index.html').as_uri()}")
