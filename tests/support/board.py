"""Uses a board as a person does: by clicking, and by looking at the canvas."""

import json
import re
import time

from playwright.sync_api import expect

from blooms_learn import Turn
from blooms_learn.drawing.palette import SPACE, STONES
from blooms_learn.rules.colours import COLOUR_NAMES

PATIENCE = 60  # seconds

# A point on each stone that is clear of its emblem, its sheen and its signs.
_READ_PIXELS = """async (board) => {
  const canvas = board.querySelector("canvas") ?? new OffscreenCanvas(1000, 990), context = canvas.getContext("2d");
  for (const layer of board.querySelectorAll(".blooms-canvas svg")) { // in a live class
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(layer.outerHTML)}` });
    await image.decode();
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
  }
  const box = board.querySelector("canvas, .blooms-canvas").getBoundingClientRect(), scale = canvas.width / box.width;
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  return Object.fromEntries([...board.querySelectorAll("button")].map((button) => {
    const at = button.getBoundingClientRect();
    const x = Math.round((at.left + at.width / 2 - box.left) * scale);
    const y = Math.round((at.top + at.height / 2 + at.width * 0.305 - box.top) * scale);
    const start = 4 * (y * canvas.width + x);
    return [button.dataset.space, [...data.slice(start, start + 4)]];
  }));
}"""


def _looks_like(pixel, colour, tolerance=14):
    wanted = (*bytes.fromhex(colour[1:]), 255)
    return all(abs(have - want) <= tolerance for have, want in zip(pixel, wanted, strict=True))


def control(scope, label):
    """A button, link or field, by its label. If it is in a menu, the menu is opened."""
    named = scope.locator(".blooms-form > [data-key]:not(.blooms-hidden *, .blooms-idle)")
    found = named.filter(has_text=re.compile(f"^{re.escape(label)}$")).or_(
        named.and_(scope.get_by_label(label, exact=True))
    )
    found = found.or_(named.locator(f"select[aria-label={json.dumps(label)}]"))
    if found.evaluate("it => it.closest('.blooms-more:not(:popover-open)') !== null"):
        found.locator("xpath=ancestor::*[@popover]/preceding-sibling::button[1]").click()
    return found


def type_turn(scope, turn):
    control(scope, "Type a turn").fill(str(turn))
    control(scope, "Type a turn").press("Enter")


class BoardOnPage:
    """The `index`th board inside `scope`, a page or a locator, with the panel beside it."""

    def __init__(self, scope, index=0):
        self.board = scope.locator(".blooms-board").nth(index)
        self.panel = self.board.locator(
            "xpath=ancestor::*[contains(@class, 'blooms-stage') or contains(@class, 'blooms-demonstration')][1]"
        )
        self.board.locator("button").first.wait_for(timeout=PATIENCE * 1000)

    def space(self, name):
        return self.board.locator(f"[data-space={name}]")

    def button(self, label):
        return control(self.panel, label)

    def play(self, turn):
        """Choose each colour, click its space, and confirm."""
        for colour, space in Turn.parse(str(turn)).stones:
            self.button(COLOUR_NAMES[colour].capitalize()).click()
            self.space(space).click()
        self.button("Confirm turn").click()

    def expect_text(self, text):
        expect(self.panel).to_contain_text(re.compile(text), timeout=PATIENCE * 1000)

    def painted_stones(self):
        """The colour letter on each space, as the canvas's pixels show it; None while the canvas is blank."""
        pixels = self.board.evaluate(_READ_PIXELS)
        if not all(pixels.values()):  # it is not on show yet
            return None
        stones = {
            space: colour
            for space, pixel in pixels.items()
            for colour, look in STONES.items()
            if _looks_like(pixel, look.body)
        }
        return stones if stones or any(_looks_like(pixel, SPACE) for pixel in pixels.values()) else None

    def expect_painted(self, stones):
        """Wait until the canvas shows exactly `stones`: a position's, or a mapping from space to colour."""
        wanted = getattr(stones, "stones", stones)
        deadline = time.monotonic() + PATIENCE
        while self.painted_stones() != wanted and time.monotonic() < deadline:
            self.board.page.wait_for_timeout(150)
        assert self.painted_stones() == wanted
