"""What all live figures have in common. Each also has a file for its own numbers."""

import io

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from flipteach.course._build.stills import still
from flipteach.plots import live
from flipteach.plots._live import live_names

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", live_names())]

OUTSIDE = """host => [...host.shadowRoot.querySelectorAll("text, button, label, b")]
    .filter(part => {
        const box = part.getBoundingClientRect();
        const frame = (part.closest("svg") ?? host).getBoundingClientRect();
        return box.left < frame.left - 2 || box.right > frame.right + 2;
    }).map(part => part.textContent)"""
OVER_HINT = "hint => getComputedStyle(hint, '::after').content"
BESIDE_RESET = """host => {
    const box = part => part.getBoundingClientRect();
    const {top} = box(host.shadowRoot.querySelector(".reset"));
    return [...host.shadowRoot.querySelectorAll(".own > *")]
        .some(control => box(control).bottom > top);
}"""


def touch(player, *points):
    """Put a finger on the first point, and move it through the others."""
    session = player.page.context.new_cdp_session(player.page)
    kinds = ["touchStart"] + ["touchMove"] * (len(points) - 1)
    for kind, (x, y) in zip(kinds, points, strict=True):
        event = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", event)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return player.numbers()


def test_it_works_by_keyboard_and_resets(play, name):
    player = play(name)
    first = player.numbers()
    assert player.host.locator(".hint").inner_text().endswith((".", "?"))
    controls = player.host.locator(".handle, input, .own button")
    for index in {0, controls.count() - 1}:
        control, frames = controls.nth(index), []
        control.focus()
        is_button = control.evaluate("control => control.matches('button')")
        for key in ["Enter"] if is_button else ["Shift+ArrowLeft", "Shift+ArrowUp"] * 2:
            player.page.keyboard.press(key)
            frames.append(player.numbers())
        is_down = index == 0 and control.get_attribute("aria-pressed") == "true"
        assert is_down or any(frame != first for frame in frames)
        assert player.press("Reset") == first


def test_tab_passes_the_points_quickly_and_a_key_reaches_each(play, name):
    player = play(name)
    assert player.host.locator('.handle[tabindex="0"]').count() <= 4
    hint, crowd = map(player.host.locator, (".hint", ".in-crowd"))
    stop = player.host.locator('.in-crowd[tabindex="0"]')
    for key, index in [("n", 1), ("p", 0), ("P", -1)] if crowd.count() else ():
        stop.press(key)
        expect(crowd.nth(index).and_(stop)).to_be_focused()
        player.numbers()
        assert stop.count() == 1
        assert "next point" in hint.evaluate(OVER_HINT)
    if crowd.count():
        player.drag(-1, 10, 10)
        assert hint.evaluate(OVER_HINT) == "none"


def test_reset_is_never_alone_on_a_line(play, name):
    player = play(name)
    for width in range(360, 1000, 45):
        player.page.set_viewport_size({"width": width, "height": 1100})
        assert player.host.evaluate(BESIDE_RESET), width


def test_it_fits_a_dark_phone_and_works_by_touch(play, name):
    player = play(name, "dark", 390, has_touch=True, is_mobile=True)
    first = player.numbers()
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not player.host.evaluate(OUTSIDE)
    violations = Axe().run(player.page).response["violations"]
    assert not [v for v in violations if v["impact"] in ("serious", "critical")]
    if player.host.locator(".handle").count():
        x, y = player.centre(0)
        assert touch(player, (x, y), (x + 15, y - 10), (x + 40, y - 25)) != first
    else:
        player.host.locator(".own button:not([aria-pressed=true])").first.tap()
        assert player.numbers() != first


def test_the_still_is_the_first_frame(browser, name):
    def colors(image):
        # Fonts differ between machines, so only the coloured marks count, coarsely.
        pixels = np.asarray(image.convert("RGB").resize((24, 16), Image.BOX), float)
        return pixels - pixels.mean(axis=2, keepdims=True)

    stored = colors(Image.open(io.BytesIO(live(name)._repr_png_())))
    gap = np.linalg.norm(colors(still(browser, name)) - stored)
    assert gap < 0.35 * np.linalg.norm(stored), "run `make stills`"
