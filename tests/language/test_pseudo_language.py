"""Every page on a phone, in a language that has no plain letters and is as long as German.

Words in plain letters have bypassed the catalogue. The faults of all the pages are told together.
"""

import re

import pytest
from playwright.sync_api import expect

from blooms_learn.course import FOR_PROGRAMMERS
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.language.languages import PSEUDO
from tests.hosting.test_every_page import PAGES
from tests.support.servers import LiveClass
from tests.support.visitor import SCREENS, wait_for_page

PHONE = SCREENS[1]
_MOST_TABS = 4
_NAMES = "Blooms Learn", "Blooms", "Nick Bentley", "Abstract Play", "python3 run.py", *FOR_PROGRAMMERS
_NOTATION = r"\b[YRTK][a-s]\d+|\b(side|target): \d+|\b[cm]m\b|https?://\S+"

# Hidden words count too, since a menu or a screen reader will come to them.
_WORDS = """() => {
  const found = [document.title];
  const attributes = ["aria-label", "aria-description", "title", "alt", "placeholder"];
  const added = (it, side) => getComputedStyle(it, side).content.match(/(?<!url\\()"[^"]*"/g) ?? [];
  for (const it of document.querySelectorAll("body *:not(script, style, noscript, [data-language], #main *)")) {
    found.push(...[...it.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data));
    found.push(...attributes.map((name) => it.getAttribute(name) ?? ""));
    found.push(...added(it, "::before"), ...added(it, "::after"));
  }
  return found;
}"""
_MISFITS = """() => {
  const [found, width] = [[], document.documentElement.clientWidth];
  const note = (fault, it) => found.push(`${fault}: ${it.textContent.trim().slice(0, 60)}`);
  const isSeen = (it) => it.checkVisibility({ visibilityProperty: true }) && it.clientWidth > 1;
  const seen = (selector, scope = document) => [...scope.querySelectorAll(selector)].filter(isSeen);
  const scrolls = (it) => it && (/auto|scroll/.test(getComputedStyle(it).overflowX) || scrolls(it.parentElement));
  if (document.documentElement.scrollWidth > width) found.push("the page scrolls sideways");
  const labelled = ".blooms-form > :is(button, a):not([data-stone], [data-icon], .blooms-opener)";
  for (const it of seen(`header nav, .blooms-text, ${labelled}`)) {
    const isTooTall = it.matches("button") && it.scrollHeight > it.clientHeight + 1;
    if (isTooTall || it.scrollWidth > it.clientWidth + 1) note("it overflows its box", it);
    if (it.getBoundingClientRect().right > width + 1 && !scrolls(it.parentElement)) note("it is off the screen", it);
  }
  for (const button of seen(".blooms-ask-why")) {
    const [words, its] = [new Range(), button.getBoundingClientRect()];
    words.selectNodeContents(button.parentElement.querySelector(".blooms-text"));
    if (words.getBoundingClientRect().right > its.left) note("it covers the verdict", button);
  }
  for (const bar of seen(".blooms-whole .blooms-bar")) {
    const boxes = seen(":scope > button", bar).map((it) => it.getBoundingClientRect());
    if (boxes.some((one) => boxes.some((other) => other.top >= one.bottom))) note("the bar is not one row", bar);
  }
  return found;
}"""


def faults_on(page, *own_words):
    """`own_words` are users' names and the like."""
    expect(page.locator(".blooms-busy:not(:empty)")).to_have_count(0)
    assert page.locator("html").get_attribute("lang") == PSEUDO
    passed_over = re.compile("|".join([_NOTATION, *map(re.escape, (*_NAMES, *own_words))]))
    texts = (text for text in page.evaluate(_WORDS) if re.search("[A-Za-z]{2}", passed_over.sub("", text)))
    return [*(f"in English: {' '.join(text.split())[:120]}" for text in texts), *page.evaluate(_MISFITS)]


def faults_behind_tabs(page, *own_words):
    faults, tabs = faults_on(page, *own_words), page.locator(".blooms-tabs > button[aria-pressed]:visible")
    count = tabs.count()
    for place in {*range(min(count, _MOST_TABS)), *range(count)[-1:]}:
        if place < tabs.count() and tabs.nth(place).get_attribute("aria-pressed") == "false":
            tabs.nth(place).click()
            expect(tabs.nth(place)).to_have_attribute("aria-pressed", "true")
            faults += faults_on(page, *own_words)
    return faults


def faults_of_a_try(page):
    """With a turn half made, and then with its verdict."""
    page.locator('.blooms-whole [data-holds=""]').first.click()
    expect(confirm := page.locator('[data-key="confirm"]')).to_be_visible()
    faults = faults_on(page)
    confirm.click()
    expect(page.locator('.blooms-said > :is([data-tone="right"], [data-tone="wrong"])').first).to_be_visible()
    return faults + faults_on(page)


def expect_none(faults_by_page):
    """A fault of the frame, or of a board, is told once."""
    first_seen = {fault: name for name, faults in reversed(faults_by_page.items()) for fault in faults}
    if first_seen:
        pytest.fail("\n".join(sorted(f"{name}: {fault}" for fault, name in first_seen.items())), pytrace=False)


def test_the_check_finds_plain_words_and_words_that_do_not_fit(visitor):
    page = visitor.new_page(viewport=PHONE)
    page.set_content(
        f"""<html lang="{PSEUDO}"><style>i::after {{ content: "Done" }}</style><p>Ýéš, Yd4 <i title="Stop"></i>
        <div class="blooms-form"><button style="width: 20px; white-space: nowrap">Çóñţíñúé</button></div>"""
    )
    assert faults_on(page) == ["in English: Stop", 'in English: "Done"', "it overflows its box: Çóñţíñúé"]


def test_the_pages_of_the_course(visitor, course):
    page, faults = visitor.new_page(viewport=PHONE), {}
    for name in PAGES:
        page.goto(course.address(f"{name}?lang={PSEUDO}"))
        faults[name] = faults_behind_tabs(wait_for_page(page))
    page.goto(course.address("puzzles?mode=path"))
    faults["a try"] = faults_of_a_try(wait_for_page(page))
    page.goto(course.address("no-such-page"))
    expect_none(faults | {"a refusal": faults_on(page)})


def test_the_pages_of_a_class(visitor, tmp_path):
    pupil, teacher, faults = visitor.new_page(viewport=PHONE), visitor.new_page(viewport=PHONE), {}
    Classroom(tmp_path / "data").save_record(allows_own_work=True)
    with LiveClass(tmp_path) as live:
        own_words = "Sam", live.code, live.code[:3], live.code[3:]
        pupil.goto(f"{live.base}?lang={PSEUDO}#{live.code}")
        faults["joining"] = faults_on(wait_for_page(pupil))
        pupil.locator("[name=name]").fill("Sam")
        pupil.keyboard.press("Enter")
        expect(pupil.locator(".blooms-seat-home")).to_be_visible()
        faults["a pupil's"] = faults_on(pupil, *own_words)
        teacher.goto(f"{live.teachers_address}&lang={PSEUDO}")
        faults["the projector"] = faults_on(wait_for_page(teacher), *own_words)
        teacher.goto(f"{teacher.url}/pupils")
        faults["the teacher's"] = faults_behind_tabs(wait_for_page(teacher), *own_words)
    expect_none(faults)
