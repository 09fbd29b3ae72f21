"""An assignment as nbgrader's source notebook, which holds the solutions too."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from flipteach.course._build.edition import as_markdown
from flipteach.course._build.marking.code import Code, solution_region, split_code
from flipteach.course._build.marking.exercises import Exercise, key_folder
from flipteach.course._build.marking.given import given_for
from flipteach.course._build.myst import Formula, headings
from flipteach.course._build.notebooks import ROOM_FOR_WORDS, folded_cell
from flipteach.course._build.plain import PlainWriter, folded
from flipteach.course._build.references import STATEMENTS, read_references
from flipteach.course._build.sources import chapter_number, has_tag, read_notebook

# The marking schemes of the key sum to this.
_POINTS = 10
_POINTS_SEEN, _POINTS_HIDDEN = 2, 4
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_REFERENCE = re.compile(r"\{(?:eq|numref|prf:ref|ref)\}`(?:[^`<]*<)?([^`>]+)>?`")
_INSTRUCTIONS = (
    "Write your answers in the cells that ask for them, and add more if need be. "
    "Double-click on a cell of text to write in it. "
    "Do not copy or delete the cells that are here, and keep the file's name. Before "
    "you hand it in, restart the kernel and run every cell in order. A check that "
    "fails stops such a run: go on from the next cell.\n\n"
    "Like the class notebooks, this one needs the package `flipteach`. Exercises, "
    "results and figures have the book's numbers, which start with the chapter's."
)


class Assignment:
    """Gathers the cells of exercises, and remarks on what their marking lacks."""

    def __init__(self, root: Path) -> None:
        self._key = key_folder(root)
        self._references = read_references(root)
        self._quotable = {
            label: block
            for label, block in self._references.blocks.items()
            if isinstance(block, Formula) or block.kind in STATEMENTS
        }
        self._writer = PlainWriter(self._references, root / "book")
        self._cells: list[NotebookNode] = []
        self._imports = ""
        self._count = 0
        self.remarks: list[str] = []

    @property
    def points(self) -> int:
        """The most that a student can score."""
        return self._count * _POINTS

    def add(self, exercise: Exercise) -> None:
        """Append the exercise."""
        self._count += 1
        try:
            code = split_code(exercise, self._key)
            self._cells += [self._question(exercise), *self._given(exercise)]
            self._cells += self._answers(exercise, code)
        except (SyntaxError, ValueError) as error:
            place = f"{exercise.chapter.name}, ex-{exercise.name}"
            raise ValueError(f"{place}: {error}") from None
        if not exercise.solution:
            self.remarks.append(f"{exercise.name} has no solution to show the marker.")
        if code.test and not code.hidden_test:
            self.remarks.append(
                f"{exercise.name} has no hidden cases in book/key/hidden, so a table "
                "of the visible ones would pass its test."
            )

    def notebook(self, title: str) -> NotebookNode:
        """Return the notebook."""
        opening = f"# {as_markdown(title)}\n\n**{self.points} points.** {_INSTRUCTIONS}"
        cells = [_marked(new_markdown_cell(opening), "instructions"), *self._cells]
        if works := self._writer.works_cited():
            cells.append(_marked(new_markdown_cell(works), "references"))
        for index, cell in enumerate(cells):
            cell.id = f"cell-{index}"
        return new_notebook(cells=cells, metadata={"kernelspec": _KERNEL})

    def _question(self, exercise: Exercise) -> NotebookNode:
        texts = [cell.source for cell in [exercise.statement, *exercise.hints]]
        labels = list(dict.fromkeys(_REFERENCE.findall("\n".join(texts))))
        chapter = f"Chapter {chapter_number(exercise.chapter)}"
        source = f"From {chapter}, *{_title(exercise.chapter)}*."
        if others := [f"{{ref}}`{x}`" for x in labels if x not in self._quotable]:
            source += f" See the book for {_and(others)}."
        heading = f"## Question {self._count} ({_POINTS} points)"
        text = "\n\n".join(map(self._writer.markdown, [heading, source, *texts]))
        if quoted := [self._quotable[x] for x in labels if x in self._quotable]:
            body = "\n\n".join(map(self._writer.block, quoted))
            text += f"\n\n{folded('What it cites from the book', body)}"
        return _marked(new_markdown_cell(text), f"{exercise.name}-question")

    def _given(self, exercise: Exercise) -> Iterator[NotebookNode]:
        given = given_for(exercise, self._key)
        chapter = f"Chapter {chapter_number(exercise.chapter)}"
        # Once for each run of questions from a chapter, since chapters share names.
        if given.imports != self._imports:
            self._imports = given.imports
            cell = folded_cell(given.imports, f" for the imports of {chapter}")
            yield _marked(cell, f"{exercise.name}-imports")
        if given.names:
            names = [
                f"`{x}` ({what})" if what else f"`{x}`"
                for x, what in given.names.items()
            ]
            note = (
                f"The next cell makes {_and(names)} as {chapter} does. Any random "
                "draws may differ."
            )
            yield _marked(new_markdown_cell(note), f"{exercise.name}-names")
            cell = folded_cell(given.code, f" to make {_and(list(given.names))}")
            yield _marked(cell, f"{exercise.name}-given")

    def _answers(self, exercise: Exercise, code: Code) -> Iterator[NotebookNode]:
        name, by_hand = exercise.name, _POINTS
        if code.test:
            by_hand -= _POINTS_SEEN + _POINTS_HIDDEN
            yield _marked(new_code_cell(code.answer), f"{name}-answer", solution=True)
            points = _POINTS_SEEN + (0 if code.hidden_test else _POINTS_HIDDEN)
            test = new_code_cell(f"# {points} points.\n{code.test}")
            yield _marked(test, f"{name}-test", points=points)
        if code.hidden_test:
            note = f"# {_POINTS_HIDDEN} points, for other cases, tried here in marking."
            test = new_code_cell(f"{note}\n{code.hidden_test}")
            yield _marked(test, f"{name}-hidden", points=_POINTS_HIDDEN)
        yield new_markdown_cell(ROOM_FOR_WORDS)
        if code.working or has_tag(exercise.statement, "compute", "problem"):
            working = new_code_cell(solution_region(code.working))
            yield _marked(working, f"{name}-working", solution=True)
        # nbgrader keeps a scheme only in a task cell, and puts it back for the marker.
        what = "the rest of the question" if code.test else "your answer"
        task = new_markdown_cell(
            f"*Marked by hand: {by_hand} points for {what}.*\n\n"
            f"=== BEGIN MARK SCHEME ===\n\n{self._scheme(exercise)}\n\n"
            "=== END MARK SCHEME ==="
        )
        yield _marked(task, f"{name}-by-hand", points=by_hand)

    def _scheme(self, exercise: Exercise) -> str:
        # A writer of its own, since what a solution cites could give it away.
        is_problem = has_tag(exercise.statement, "problem")
        folder = self._key if is_problem else exercise.chapter.parent
        writer, parts = PlainWriter(self._references, folder), []
        # The scheme goes first, next to the marker's box for the points.
        for cell in sorted(exercise.solution, key=lambda c: not has_tag(c, "scheme")):
            if cell.cell_type == "markdown":
                parts.append(writer.markdown(cell.source))
                continue
            parts.append(f"````python\n{cell.source}\n````")
            for output in cell.get("outputs", ()):
                shown = output.get("text") or output.get("data", {}).get("text/plain")
                if shown and not shown.startswith("<Figure"):
                    parts.append(f"````text\n{shown.rstrip()}\n````")
        return "\n\n".join(parts)


def _marked(
    cell: NotebookNode, name: str, *, solution: bool = False, points: int = 0
) -> NotebookNode:
    """Give the cell nbgrader's metadata. All but a student's cells are locked."""
    is_task = bool(points) and cell.cell_type == "markdown"
    cell.metadata.nbgrader = {
        "schema_version": 3,
        "grade_id": name,
        "grade": bool(points) and not is_task,
        "solution": solution,
        "locked": not solution,
        "task": is_task,
    } | ({"points": points} if points else {})
    return cell


def _title(chapter: Path) -> str:
    return [*headings(read_notebook(chapter).cells[0].source), chapter.stem][0]


def _and(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
