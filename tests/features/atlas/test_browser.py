from playwright.sync_api import expect

from tests.support.board import BoardOnPage
from tests.support.visitor import PHONE


def test_browse_the_atlas_on_a_phone_and_capture_a_wall(open_page):
    page = open_page("atlas?shape=6-1", viewport=PHONE)
    expect(page.get_by_text("Shape 6-1: one eye of six spaces")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]

    page.get_by_label("Spaces", exact=True).select_option("2")
    expect(page.locator(".blooms-gallery > button")).to_have_count(2)
    shape = page.get_by_role("button", name="2-1 Dead")
    shape.press("Enter")
    expect(shape).to_have_attribute("aria-pressed", "true")
    expect(shape).to_be_focused()

    board = BoardOnPage(page)
    board.button("Play elsewhere").click()
    board.expect_text("The wall stands. It could have been captured")
    board.button("Start again").click()
    board.play("Tc2 Kc3")
    board.expect_text("Well done. The wall is captured")
    board.expect_painted({"c2": "T", "c3": "K"})
