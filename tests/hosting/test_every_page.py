"""What must hold on every page: axe finds nothing in either theme, and a phone needs no sideways scrolling."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from blooms_learn.course import FOR_PROGRAMMERS
from blooms_learn.host import shipped_folder
from tests.support.visitor import PHONE

# Lessons are all made of the same parts; these three have every kind of step between them.
LESSONS = ("01-rules", "05-three-eyes", "07-sacrifice")
PAGES = [
    *LESSONS,
    *sorted({file.stem for file in shipped_folder("notebooks").glob("[a-z]*.ipynb")} - {*FOR_PROGRAMMERS}),
]


def axe_faults(page):
    violations = Axe().run(page).response["violations"]
    return [f"{fault['id']}: {node['html'][:150]}" for fault in violations for node in fault["nodes"]]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_accessible_and_fits_a_phone(open_page, name):
    check_page(open_page(name))


def expect_no_fault(page):
    expect(page.locator(".blooms-form > *").first).to_be_attached()
    expect(page.locator(".blooms-busy:not(:empty)")).to_have_count(0)
    expect(page.locator(".site-fault, .blooms-problem:not(:empty)")).to_have_count(0)


def check_page(page):
    expect_no_fault(page)
    assert axe_faults(page) == []
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 17, 17)")
    assert axe_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
