"""``make stills``: photograph the live figures' first frames, for the PDF."""

import io
import sys

from PIL import Image
from playwright.sync_api import Browser, Page

from flipteach._files import write_atomically
from flipteach.course._build.browser import chromium
from flipteach.plots._diagrams import with_few_colors
from flipteach.plots._live import FOLDER, live, live_names

_THEMES = {
    "light": "color:#222;background:#fff",
    "dark": "color:#ced6dd;background:#14181e;--pst-color-background:#14181e",
}
# ":host" gives these rules the weight to override the figure's own.
_ON_PAPER = """
:host :is(.hint, .handle, input) { display: none }
:host .controls { border: none; column-gap: 0.9em; margin: 0.1em 0; padding: 0 }
:host .controls button { all: unset; font-weight: 600 }
:host .controls button:not([aria-pressed=true]) { display: none }
:host :is(label, .last) { flex: none; width: auto }
:host label > span::after { content: " =" }
:host .choice > span::after { content: ":" }
"""


def page_of(name: str, theme: str = "light") -> str:
    """Return a page that holds only the live figure."""
    return (
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{name}</title><body style="margin:16px;{_THEMES[theme]}">'
        f"<main>{live(name).element()}</main></body></html>"
    )


def settle(page: Page) -> None:
    """Wait until the page's live figure has drawn all that it was asked to."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    page.wait_for_selector(".flipteach-live[aria-busy=false]")


def still(browser: Browser, name: str) -> Image.Image:
    """Return the first frame, with the settings but not the controls."""
    with browser.new_page(
        viewport={"width": 720, "height": 900}, device_scale_factor=1.5
    ) as page:
        page.set_content(page_of(name))
        settle(page)
        shot = page.locator(".flipteach-live").screenshot(style=_ON_PAPER)
    return Image.open(io.BytesIO(shot)).convert("RGB")


if __name__ == "__main__":
    with chromium() as browser:
        for name in sys.argv[1:] or live_names():
            content = with_few_colors(still(browser, name))
            write_atomically(FOLDER / "stills" / f"{name}.png", content)
