"""From MyST to the plain Markdown that Jupyter, VS Code and Colab all show."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

from flipteach.course._build.myst import (
    Block,
    Box,
    Formula,
    Heading,
    Literal,
    split_blocks,
)
from flipteach.course._build.references import STATEMENTS, References

_ASIDES = {"attention", "caution", "danger", "error", "hint", "important", "note"}
_ASIDES |= {"seealso", "tip", "warning"}
_REFERENCE_ROLES = {"eq", "numref", "prf:ref", "ref"}
_ROLE_FORMS = {
    "math": "${}$",
    **dict.fromkeys(["class", "code", "func", "meth", "mod"], "`{}`"),
    **{tag: f"<{tag}>{{}}</{tag}>" for tag in ("kbd", "sub", "sup")},
}
# Code and formulas are matched too, so that nothing inside them is taken for markup.
_INLINE = re.compile(
    r"\{(?P<role>[a-z:-]+)\}`(?P<content>[^`]+)`"
    r"|(?P<image>!?)\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
    r"\((?P<address>[^)\s]+)(?: \"[^\"]*\")?\)"
    r"|(?P<footnote>\[\^\w+\])"
    r"|\\.|(?P<mark>`+|\$+)(?:(?!\n\n).)+?(?P=mark)",
    re.S,
)
_NAMED = re.compile(r"(?:(?P<text>.+?)\s*<)?(?P<label>[^<>]+)>?", re.S)


class PlainWriter:
    """Rewrites the cells of one chapter, and remembers what they cite.

    What it writes needs no other file: a link within the book becomes its text, and a
    picture in `folder` is embedded.
    """

    def __init__(self, references: References, folder: Path) -> None:
        self._references, self._folder = references, folder
        self._cited: set[str] = set()

    def markdown(self, text: str, numbers: Iterator[str] | None = None) -> str:
        """Return `text` with no MyST left in it.

        Headings of the first two levels take the next of `numbers`, if it is given.
        """
        parts = [self._part(*part, numbers) for part in split_blocks(text)]
        return "\n\n".join(filter(str.strip, parts))

    def inline(self, text: str) -> str:
        """Return a title or a paragraph with no MyST left in it."""
        return _INLINE.sub(self._span, text)

    def caption(self, figure: dict[str, str]) -> str:
        """Return the numbered caption of a figure, given its cell metadata."""
        return f"**{self.name(figure['name'])}.** {self.inline(figure['caption'])}"

    def name(self, label: str) -> str:
        """Return what the book calls the thing with this label."""
        if label not in self._references.names:
            raise ValueError(f"Nothing in the book has the label {label!r}.")
        return self._references.names[label]

    def works_cited(self) -> str:
        """Return the references of all that it has written, or nothing."""
        works = sorted(self._references.citations[key].full for key in self._cited)
        return "\n- ".join(["## References\n", *works]) if works else ""

    def _name_of(self, statement: Box) -> str:
        if statement.label and "nonumber" not in statement.options:
            return self.name(statement.label)
        return statement.kind.removeprefix("prf:").title()

    def _part(
        self, margin: str, part: str | Block, numbers: Iterator[str] | None = None
    ) -> str:
        if isinstance(part, str):
            return self.inline(part).strip("\n")
        return _indented(self.block(part, numbers), margin)

    def block(self, block: Block, numbers: Iterator[str] | None = None) -> str:
        """Return one block, as `markdown` would write it."""
        match block:
            case Literal(text):
                return text
            case Heading(level, title):
                number = f"{next(numbers)} " if numbers and level <= 2 else ""
                return f"{'#' * level} {number}{self.inline(title)}"
            case Formula(tex, label):
                tag = rf" \tag{{{self.name(label).strip('()')}}}" if label else ""
                # On one line, or the ">" of a quotation would end up in the formula.
                words = re.sub(r"(?<!\\)%.*", "", tex).split()
                return f"$${' '.join(words)}{tag}$$"
        if "quick-question" in block.classes:
            return self._question(block)
        return self._box(block)

    def _question(self, box: Box) -> str:
        """List the choices, and then a fold for each, which holds its verdict."""
        parts, folds = [f"**{self.inline(box.title)}**"], []
        letters = iter(ascii_lowercase)
        for margin, part in split_blocks(box.body):
            if isinstance(part, Box) and part.kind == "dropdown":
                letter = next(letters)
                parts.append(f"**({letter})** {self.inline(part.title)}")
                folds.append(folded(f"Choose ({letter})", self.markdown(part.body)))
            else:
                parts.append(self._part(margin, part))
        return "\n\n".join(filter(str.strip, parts + folds))

    def _box(self, box: Box) -> str:
        title, body = self.inline(box.title), self.markdown(box.body)
        if box.kind == "prf:proof":
            return f"**Proof.** {body}\n\n∎"
        if box.kind == "solution":
            return f"**Solution to {self.name(box.title)}.**\n\n{body}"
        if box.kind in ("figure", "image"):
            picture = self._picture(box.options.get("alt", ""), box.title)
            name = f"**{self.name(box.label)}.** " if box.label and body else ""
            return f"{picture}\n\n{name}{body}".strip()
        if box.kind in STATEMENTS or box.kind == "exercise":
            name = self._name_of(box)
            return _quoted(f"**{name}{f' ({title})' if title else ''}**\n\n{body}")
        if box.kind in _ASIDES:
            # These have no title: words on the first line begin the text.
            body = f"{title}\n{body}".strip()
            title = box.kind.replace("seealso", "see also").capitalize()
        elif box.kind not in ("admonition", "dropdown", "margin", "toggle"):
            raise ValueError(f"A notebook cannot show a {{{box.kind}}} box.")
        if {"dropdown", "toggle"} & {box.kind, *box.classes}:
            # Markdown and formulas are not read inside the summary of a fold.
            if re.search(r"[$*`<&\[]", title):
                return f"**{title}**\n\n{folded('Show', body)}"
            return folded(title or "Show", body)
        return _quoted(f"**{title}**\n\n{body}" if title else body)

    def _span(self, match: re.Match[str]) -> str:
        text, address = match["text"], match["address"]
        if match["role"]:
            return self._role(match["role"], match["content"])
        if match["footnote"]:
            raise ValueError(f"A notebook cannot show the footnote {match[0]}.")
        if not address:
            return match[0]
        if match["image"]:
            return self._picture(text, address)
        if _is_outside(address):
            return match[0]
        return self.inline(text) or self.name(address.rpartition("#")[2])

    def _role(self, role: str, content: str) -> str:
        if role in ("cite", "cite:p", "cite:t"):
            return self._citation(content, is_in_sentence=role == "cite:t")
        if role in _ROLE_FORMS:
            return _ROLE_FORMS[role].format(content)
        named = _NAMED.fullmatch(content)
        if named and role == "doc" and named["text"]:
            return named["text"]
        if not named or role not in _REFERENCE_ROLES:
            raise ValueError(f"A notebook cannot show {{{role}}}`{content}`.")
        name = self.name(named["label"])
        return re.sub(
            r"%s|\{number\}", lambda _: name.split()[-1], named["text"] or name
        )

    def _citation(self, content: str, *, is_in_sentence: bool) -> str:
        keys = [key.strip() for key in content.split(",")]
        if missing := set(keys) - set(self._references.citations):
            raise ValueError(f"book/references.bib has no entry {min(missing)!r}.")
        self._cited.update(keys)
        works = [self._references.citations[key] for key in keys]
        if is_in_sentence:
            return ", ".join(f"{work.authors} ({work.year})" for work in works)
        return f"({'; '.join(f'{work.authors}, {work.year}' for work in works)})"

    def _picture(self, alt: str, address: str) -> str:
        if not _is_outside(address):
            path, kind = self._folder / address, mimetypes.guess_type(address)[0]
            if kind not in ("image/gif", "image/jpeg", "image/png"):
                raise ValueError(
                    f"A notebook can embed PNG, JPEG or GIF, not {address}."
                )
            if not path.is_file():
                raise ValueError(f"There is no picture {path}.")
            address = (
                f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
            )
        return f"![{alt}]({address})"


def _is_outside(address: str) -> bool:
    return address.startswith(("https://", "http://", "mailto:", "data:"))


def _indented(text: str, margin: str) -> str:
    """Put a block back into the list or quotation whose marks are `margin`."""
    below = re.sub(r"[^>]", " ", margin)
    return margin + text.replace("\n", f"\n{below}") if text else ""


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


def folded(summary: str, body: str) -> str:
    """Return Markdown that shows `body` once `summary` is clicked."""
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"
