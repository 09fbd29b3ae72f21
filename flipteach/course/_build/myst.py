"""The blocks of a Markdown cell that MyST gives a meaning of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

_PARSER = (
    MarkdownIt("commonmark")
    .enable("table")
    .disable("inline")
    .use(amsmath_plugin)
    .use(colon_fence_plugin)
    .use(dollarmath_plugin)
    .use(myst_block_plugin)
)
_DIRECTIVE = re.compile(r"\{(?P<kind>[\w:-]+)\}(?P<title>.*)")
_OPTIONS = re.compile(r"(?::[\w-]+:.*\n)*")
# The marks of the lists and quotations that a block stands in.
_MARGIN = re.compile(r"(?:[ >]|(?:[-*+]|\d+[.)]) )*")


@dataclass(frozen=True)
class Box:
    """A directive, such as a theorem, a hint or a solution."""

    kind: str
    title: str
    options: dict[str, str]
    body: str

    @property
    def label(self) -> str:
        """The name by which the text refers to it, or nothing."""
        return self.options.get("label") or self.options.get("name", "")

    @property
    def classes(self) -> list[str]:
        """The words of its ``:class:`` option."""
        return self.options.get("class", "").split()


@dataclass(frozen=True)
class Heading:
    """A heading, with the label on the line above it, if there is one."""

    level: int
    title: str
    label: str


@dataclass(frozen=True)
class Formula:
    """A displayed formula."""

    tex: str
    label: str


@dataclass(frozen=True)
class Literal:
    """Text that must stay as it is: a block of code, or nothing for a comment."""

    text: str


Block = Box | Heading | Formula | Literal


@cache
def split_blocks(text: str) -> tuple[tuple[str, str | Block], ...]:
    """Return the outermost blocks of `text`, and the ordinary Markdown around them.

    Each comes with its margin, which is empty unless it is in a list or a quotation.
    """
    lines, tokens = text.split("\n"), _PARSER.parse(text)
    parts: list[tuple[str, str | Block]] = []
    done = 0
    for index, token in enumerate(tokens):
        if token.map and (block := _block(tokens, index)):
            start, end = token.map
            margin = _MARGIN.match(lines[start]) if token.level else None
            parts.append(("", "\n".join(lines[done:start])))
            parts.append((margin[0] if margin else "", block))
            done = end
    return (*parts, ("", "\n".join(lines[done:])))


def all_blocks(text: str) -> Iterator[Block]:
    """Yield every block of `text`, nested ones too, in reading order."""
    for _, part in split_blocks(text):
        if not isinstance(part, str):
            yield part
        if isinstance(part, Box):
            yield from all_blocks(part.body)


def headings(text: str) -> list[str]:
    """Return the titles of the headings in `text`."""
    return [block.title for block in all_blocks(text) if isinstance(block, Heading)]


def split_at(mark: str, text: str) -> list[str]:
    """Cut `text` at each line that is just `mark`, unless it is inside a box."""
    lines = text.split("\n")
    boxes = [range(*t.map) for t in _PARSER.parse(text) if t.map and "fence" in t.type]
    cuts = [n for n, line in enumerate(lines) if line.rstrip() == mark]
    ends = [-1, *(n for n in cuts if not any(n in box for box in boxes)), len(lines)]
    return ["\n".join(lines[above + 1 : below]) for above, below in pairwise(ends)]


def split_parts(text: str) -> list[str]:
    """Return the paragraphs, boxes and list items of `text`, without its headings.

    A displayed formula, and the rest of its sentence, stay with the part before them.
    """
    lines = text.split("\n")
    parts: list[str] = []
    for token in _PARSER.parse(text):
        is_item = token.type == "list_item_open" and token.level == 1
        is_skipped = re.search("list_open|heading|myst_", token.type)
        if token.map and (is_item or not (token.level or is_skipped)):
            part = "\n".join(lines[slice(*token.map)]).rstrip()
            if parts and (token.type.startswith("math") or part[0].islower()):
                part = f"{parts.pop()}\n\n{part}"
            parts.append(part)
    return parts


def _block(tokens: list[Token], index: int) -> Block | None:
    token = tokens[index]
    match token.type:
        case "heading_open":
            above = tokens[index - 1]
            label = above.content if index and above.type == "myst_target" else ""
            return Heading(int(token.tag[1]), tokens[index + 1].content, label)
        case "math_block" | "math_block_label":
            return Formula(token.content, token.info)
        case "amsmath":
            # The book numbers such a formula, but a notebook has no label to go by.
            if not token.meta["numbered"]:
                raise ValueError(
                    f"Write \\begin{{{token.meta['environment']}}} with a star, or as "
                    "$$ ... $$ with a label."
                )
            return Formula(token.content, "")
        case "fence" | "colon_fence":
            return _fenced(token)
        case "code_block":
            return Literal(f"````\n{token.content}````")
        case "myst_target" | "myst_line_comment" | "myst_block_break":
            return Literal("")
    return None


def _fenced(token: Token) -> Block:
    directive = _DIRECTIVE.fullmatch(token.info.strip())
    if not directive and token.type == "fence":
        return Literal(f"{token.markup}{token.info}\n{token.content}{token.markup}")
    if not directive:
        raise ValueError(f"The box {token.markup}{token.info} has no {{kind}}.")
    if token.content.startswith("---\n"):
        raise ValueError("Write each option of a box as ':name: value', not as YAML.")
    body = _OPTIONS.sub("", token.content, count=1)
    options = re.findall(
        r"^:([\w-]+): *(.*?) *$", token.content.removesuffix(body), re.M
    )
    box = Box(directive["kind"], directive["title"].strip(), dict(options), body)
    if box.kind == "math":
        return Formula(f"{box.title} {body}", box.label)
    if box.kind in ("code", "code-block"):
        return Literal(f"````{box.title}\n{body.strip(chr(10))}\n````")
    return box
