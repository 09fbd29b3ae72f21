"""The HTML of a cell's Markdown, figure, code and outputs, for slides and the key."""

import re
from html import escape
from textwrap import dedent
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

Grid = list[list[str]]

# What a browser would otherwise wrap alone, as in "$x$," and "$n$-th".
_FORMULA_AND_TAIL = re.compile(
    r'<span class="math inline">[^<]*</span>(?:[,.;:?!)]+|-)'
)


def _for_mathjax(formula: str, options: dict[str, Any]) -> str:
    pattern = r"\[{}\]" if options["display_mode"] else r"\({}\)"
    return pattern.format(escape(formula))


MARKDOWN = (
    MarkdownIt("commonmark", {"typographer": True})
    .enable(["table", "smartquotes"])
    .use(dollarmath_plugin, double_inline=True, renderer=_for_mathjax)
)


def with_ties(html: str) -> str:
    """Keep each formula on one line with its punctuation."""
    return _FORMULA_AND_TAIL.sub(r'<span class="tied">\g<0></span>', html)


def figure_html(cell: NotebookNode, caption: str) -> str:
    """Return the cell's picture, slider or live figure, over a caption in Markdown."""
    alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
    for data in (output.get("data", {}) for output in cell.outputs):
        if picture := data.get("text/html") or _image(data, alt):
            return (
                f'<figure><div class="picture">{picture}</div>'
                f"<figcaption>{MARKDOWN.renderInline(caption)}</figcaption></figure>"
            )
    raise ValueError("The figure's cell has drawn nothing.")


def code_html(source: str) -> str:
    """Return Python code in colour."""
    formatter = HtmlFormatter(noclasses=True, nobackground=True)
    return highlight(dedent(source), PythonLexer(), formatter)


def printed_html(text: str) -> str:
    """Return text as a program printed it."""
    return f'<pre class="output">{escape(text)}</pre>'


def grid_html(grid: Grid) -> str:
    """Return a table."""
    return MARKDOWN.render("\n".join(f"| {' | '.join(row)} |" for row in grid))


def outputs_html(cell: NotebookNode) -> str:
    """Return all that the cell shows."""
    parts = []
    for output in cell.outputs:
        data = output.get("data", {})
        if "text/markdown" in data:
            parts.append(MARKDOWN.render(data["text/markdown"]))
        elif "image/png" in data:
            parts.append(figure_html(NotebookNode(cell | {"outputs": [output]}), ""))
        else:
            text = output.get("text") or data.get("text/plain") or output.get("evalue")
            parts.append(printed_html((text or "").rstrip()))
    # A stream comes in pieces, at the kernel's whim.
    return "".join(parts).replace('</pre><pre class="output">', "\n")


def _image(data: dict[str, str], alt: str) -> str:
    if "image/png" not in data:
        return ""
    return f'<img src="data:image/png;base64,{data["image/png"]}" alt="{escape(alt)}">'
