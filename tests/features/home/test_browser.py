import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from blooms_learn import host
from blooms_learn.course import FOR_PROGRAMMERS
from blooms_learn.course import course as lessons
from blooms_learn.host import shipped_folder
from blooms_learn.pupils.register import Register
from tests.support.visitor import PHONE


def test_the_front_page_shows_what_is_done_and_leads_to_every_page(open_page):
    for name in ("01-rules", "02-capture"):
        Register(host.data_folder()).store.finish_lesson(name)
    page = open_page("index", viewport=PHONE)
    front, path = page.locator(".blooms-front"), page.locator(".blooms-path a")
    expect(front).to_contain_text("Nick Bentley")
    expect(front).to_contain_text(f"2 of {len(lessons())} lessons done")
    expect(front.get_by_role("link", name="Continue with lesson 3")).to_have_attribute("href", "03-two-stones.ipynb")
    expect(path).to_have_text([re.compile(re.escape(lesson.title)) for lesson in lessons()])
    expect(path.locator("em")).to_have_text(["Done", "Done", "Next"])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]

    addresses = front.locator("a").evaluate_all("links => links.map(link => link.getAttribute('href'))")
    pages = {notebook.name for notebook in shipped_folder("notebooks").glob("*.ipynb")}
    for_lab = [f"{name}.ipynb" for name in FOR_PROGRAMMERS]  # a link would open them with their code hidden
    assert {urlsplit(address).path for address in addresses} - {""} == pages - {"index.ipynb", *for_lab}
    for name in FOR_PROGRAMMERS:
        expect(front).to_contain_text(name)

    front.get_by_role("link", name="The lessons").click()
    expect(path.first).to_be_in_viewport()

    page.get_by_role("button", name="Start afresh").click()
    expect(front.get_by_role("link", name="Start with lesson 1")).to_be_visible()
    expect(path.locator("em")).to_have_text(["Next"])
    expect(front.get_by_role("link", name="I know Go")).to_have_attribute("href", "i-know-go.ipynb")
