"""Stands recorders in for a browser's speech and sound, before a page loads."""

import json

from playwright.sync_api import expect

LOCAL = {"name": "On the device", "lang": "en-US", "localService": True, "default": False}
REMOTE = {"name": "On a server", "lang": "en-GB", "localService": False, "default": True}
FOREIGN = {"name": "Spanish", "lang": "es-ES", "localService": True, "default": False}

# Nothing that is spoken ever ends, so `speaking` is all that has not been cancelled.
_RECORDERS = """(voices) => {
  Object.assign(window, { spoken: [], speaking: [], tones: [], voices });
  const speech = Object.assign(new EventTarget(), {
    getVoices: () => window.voices,
    speak: (it) => (spoken.push([it.text, it.voice?.name]), speaking.push(it)),
    cancel: () => speaking.splice(0).forEach((it) => setTimeout(() => it.onerror({ error: "canceled" }))),
  });
  Object.defineProperty(window, "speechSynthesis", { value: speech });
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  const Real = AudioContext;
  window.AudioContext = class extends Real {
    createOscillator() {
      const tone = super.createOscillator();
      return Object.assign(tone, { start: () => tones.push(tone.frequency.value), stop() {} });
    }
  };
}"""
_FIRST_TONES = {330: "stone", 587: "capture", 523: "success"}


def with_recorders(page, voices=(REMOTE, FOREIGN, LOCAL)):
    page.add_init_script(f"({_RECORDERS})({json.dumps(voices)})")
    return page


def voices_arrive(page, *voices):
    page.evaluate("(all) => (voices = all, speechSynthesis.dispatchEvent(new Event('voiceschanged')))", list(voices))


def speaker(scope):
    return scope.get_by_role("button", name="Read aloud")


def speaking(page):
    return page.evaluate("speaking.map((it) => it.text)")


def expect_speaking(page, *blocks):
    """Just the words of these elements, but for the capitals of spaces' names."""
    for block in blocks:
        expect(block).not_to_be_empty()
    wanted = [line.lower() for block in blocks for line in block.inner_text().splitlines() if line.strip()]
    assert [line.lower() for line in speaking(page)] == wanted


def sounds(page):
    """Those that were made since this was last asked."""
    return [_FIRST_TONES[tone] for tone in page.evaluate("tones.splice(0)") if tone in _FIRST_TONES]
