"""From the MyST of a slide to its HTML."""

import re
from difflib import get_close_matches
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from flipteach.course._build import cells
from flipteach.course._build.cells import MARKDOWN
from flipteach.course._build.myst import (
    Box,
    Formula,
    all_blocks,
    split_at,
    split_blocks,
    split_parts,
)
from flipteach.course._build.plain import PlainWriter
from flipteach.course._build.references import STATEMENTS, References
from flipteach.course._build.slides import excerpts
from flipteach.course._build.slides.library import Thing
from flipteach.course._build.sources import figure_of

_PAUSE = ". . ."
_PIECE = re.compile(r"<!--piece (\d+)-->")


class SlideWriter(PlainWriter):
    """Writes the slides of one chapter, which may show its named cells, `things`."""

    def __init__(
        self, references: References, folder: Path, things: dict[str, Thing]
    ) -> None:
        super().__init__(references, folder)
        self._things = references.blocks | things
        # Finished HTML, which Markdown must not read again.
        self._pieces: list[str] = []

    def html(self, text: str) -> str:
        """Return the HTML of a slide's body, or of a box in it."""
        first, *later = map(self._rendered, split_at(_PAUSE, text))
        return first + "".join(f'<div class="fragment">{part}</div>' for part in later)

    def line(self, text: str) -> str:
        """Return the HTML of a title."""
        return MARKDOWN.renderInline(self.inline(text))

    def _rendered(self, text: str) -> str:
        tokens = MARKDOWN.parse(self.markdown(text))
        for token in tokens:
            if token.type == "list_item_open" and token.markup in ("*", ")"):
                token.attrSet("class", "fragment")
        page = cells.with_ties(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))
        return _PIECE.sub(lambda piece: self._pieces[int(piece[1])], page)

    def _kept(self, html: str) -> str:
        self._pieces.append(html)
        return f"<!--piece {len(self._pieces) - 1}-->"

    def _box(self, box: Box) -> str:
        if box.kind == "show":
            return self._kept(self._shown(box))
        if box.kind == "columns":
            return self._kept(self._columns(box))
        if box.kind == "vote":
            return self._kept(self._vote(box))
        if box.kind in (*STATEMENTS, "exercise"):
            return self._kept(self._statement(box, self.html(box.body)))
        if box.kind == "notes":
            raise ValueError("The box of notes must end the slide.")
        return super()._box(box)

    def _role(self, role: str, content: str) -> str:
        if role == "title":
            box = self._thing(content)
            if not isinstance(box, Box):
                raise ValueError(f"{content} is not a statement or an exercise.")
            return f"**{self.name(content)}** {self.inline(box.title)}"
        if role in ("number", "percent"):
            name, *keys = map(str.strip, content.split(";"))
            cell = self._thing(name)
            if not isinstance(cell, NotebookNode) or cell.cell_type != "code":
                raise ValueError(f"{name} is not a cell of code.")
            number = excerpts.number_in(cell, keys)
            if role == "percent":
                number = excerpts.as_percentage(number)
            return excerpts.with_true_minus(number)
        return super()._role(role, content)

    def _thing(self, name: str) -> Thing:
        if name not in self._things:
            close = get_close_matches(name, self._things, n=1)
            raise ValueError(
                f"No statement, equation or exercise has the label {name!r}, and no "
                "figure or cell of this chapter has that name."
                + "".join(f" Is it {other!r}?" for other in close)
            )
        return self._things[name]

    def _shown(self, box: Box) -> str:
        if box.body.strip():
            raise ValueError(f"Close the box {{show}} {box.title} after its options.")
        thing, options = self._thing(box.title), dict(box.options)
        kind = "shown" if options.pop("small", None) is None else "shown small"
        # Each takes out the options that it understands.
        if isinstance(thing, Formula):
            html = self._formula(thing, options)
        elif isinstance(thing, Box) or thing.cell_type == "markdown":
            html = self._prose(thing, options)
        else:
            html = self._result(thing, options)
        if options:
            raise ValueError(f"The option :{min(options)}: does not suit {box.title}.")
        return f'<div class="{kind}" data-name="{escape(box.title)}">{html}</div>'

    def _formula(self, formula: Formula, options: dict[str, str]) -> str:
        if options.pop("nonumber", None) is not None:
            formula = Formula(formula.tex, "")
        return MARKDOWN.render(self.block(formula))

    def _prose(self, thing: Box | NotebookNode, options: dict[str, str]) -> str:
        text = thing.body if isinstance(thing, Box) else thing.source
        if wanted := options.pop("formula", None):
            formulas = [b for b in all_blocks(text) if isinstance(b, Formula)]
            chosen = excerpts.by_position(formulas, wanted, "formulas")
            return "".join(self._formula(one, dict(options)) for one in chosen)
        parts = everything = split_parts(text)
        if wanted := options.pop("parts", None):
            parts = excerpts.by_position(parts, wanted, "parts")
        joint = "" if options.pop("steps", None) is None else _PAUSE
        html = self.html(f"\n\n{joint}\n\n".join(parts))
        if isinstance(thing, Box):
            return self._statement(thing, html, is_whole=parts == everything)
        return html

    def _result(self, cell: NotebookNode, options: dict[str, str]) -> str:
        if "code" in options:
            name = options.pop("code")
            source = excerpts.definition(cell.source, name) if name else cell.source
            return cells.code_html(_lines(source, options))
        if figure := figure_of(cell):
            if options.pop("caption", None) is None:
                return cells.figure_html(cell, self.name(figure["name"]))
            return cells.figure_html(cell, self.caption(figure))
        if "lines" in options:
            return cells.printed_html(_lines(excerpts.printed(cell), options))
        if {"rows", "columns", "transpose"} & set(options):
            rows, columns = options.pop("rows", None), options.pop("columns", None)
            grid = excerpts.subgrid(excerpts.grid_of(cell), rows, columns)
            is_turned = options.pop("transpose", None) is not None
            return cells.grid_html(excerpts.transposed(grid) if is_turned else grid)
        if not cell.outputs:
            raise ValueError("The cell has no output. For its code, add :code:.")
        return cells.outputs_html(cell)

    def _statement(self, box: Box, body: str, *, is_whole: bool = True) -> str:
        name = self._name_of(box)
        title = self.line(box.title) + ("" if is_whole else " (in part)")
        return (
            f'<div class="statement"><p class="name"><strong>{name}</strong> '
            f"{title}</p>{body}</div>"
        )

    def _columns(self, box: Box) -> str:
        columns = split_at("+++", box.body)
        shares = box.title.split() or ["1"] * len(columns)
        if not 1 < len(columns) == len(shares) or not all(map(str.isdigit, shares)):
            raise ValueError(
                "Part the columns by a line of +++, and give each a whole number as "
                "its width, or none. Their box needs more colons than those inside it."
            )
        inner = "".join(
            f'<div style="flex:{share}">{self.html(column)}</div>'
            for share, column in zip(shares, columns, strict=True)
        )
        return f'<div class="columns">{inner}</div>'

    def _vote(self, box: Box) -> str:
        choices = re.findall(r"^- +(.+)", box.body, re.M)
        if not 1 < len(choices) == len(box.body.strip().split("\n")):
            raise ValueError("A vote holds its choices, each on a line after '- '.")
        buttons = "".join(
            f'<button aria-pressed="false"><span>{self.line(choice)}</span></button>'
            for choice in choices
        )
        return f'{self.html(box.title)}<div class="vote">{buttons}</div>'

    def _question(self, box: Box) -> str:
        asked, choices = [], []
        for margin, part in split_blocks(box.body):
            if isinstance(part, Box) and part.kind == "dropdown":
                is_right = part.body.lstrip().startswith("**Right.**")
                # The right answer is also a step, for a lecturer with only a clicker.
                kind = "right fragment custom" if is_right else "wrong"
                choices.append(
                    f'<div class="choice {kind}"><button aria-expanded="false">'
                    f"<span>{self.line(part.title)}</span></button>"
                    f'<div class="verdict">{self.html(part.body)}</div></div>'
                )
            else:
                asked.append(self._part(margin, part))
        question = self._kept(f'<div class="choices">{"".join(choices)}</div>')
        return "\n\n".join([*asked, question])


def _lines(text: str, options: dict[str, str]) -> str:
    if wanted := options.pop("lines", None):
        return "\n".join(excerpts.by_position(text.split("\n"), wanted, "lines"))
    return text
