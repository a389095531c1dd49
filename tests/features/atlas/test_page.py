import pytest

from blooms_learn.features.atlas.index import Listing
from blooms_learn.features.atlas.page import AtlasPage
from tests.support.user import Refused, choose, labelled, on_page, query_of, use


def names(page):
    return [picture["name"] for picture in page.gallery.pictures]


def test_a_link_opens_a_shape_on_its_page_of_the_gallery():
    page = on_page(AtlasPage, {"shape": "6-40"})
    assert page.title.text == "Shape 6-40: one eye of six spaces"
    assert page.gallery.chosen == "6-40"
    assert "6-40" in names(page)


def test_a_link_to_no_shape_says_so_and_opens_no_other():
    with pytest.raises(Refused, match="no shape called '9-1'"):
        on_page(AtlasPage, {"shape": "9-1"})


def test_the_choices_narrow_the_gallery_and_the_buttons_turn_its_pages():
    page = on_page(AtlasPage, {})
    use(page.pages, "Next")
    assert names(page)[0] == "5-17"
    for label, words in {"Spaces": "4", "Eyes": "One", "Status": "Unsettled"}.items():
        choose(page.menus, label, words)
    assert names(page) == ["4-7"]
    assert len(page.gallery.pictures[0]["vital"]) == 1
    assert not labelled(page.pages)["Next"].enabled


def test_a_defender_goes_on_defending_from_shape_to_shape():
    page = on_page(AtlasPage, {})
    use(page.panel.choices, "Defend")
    page.choose("4-7")
    vital_point = page.status.text.partition("point is ")[2][:2]
    use(page.panel.form, "Hint")
    assert page.panel.board.scene.suggested == {vital_point: "Y"}
    use(page.panel.form, "Play elsewhere")
    assert page.panel.note.tone == "wrong"
    use(page.panel.form, "Undo")
    assert (page.panel.note.text, len(page.panel.activity.duel.steps)) == ("", 1)


def test_three_eyes_are_called_alive_and_keeping_them_earns_no_praise():
    page = on_page(AtlasPage, {"shape": "3-5"})
    assert [picture["caption"] for picture in page.gallery.pictures] == ["Dead"] * 4 + ["Alive"]
    assert page.status.text.startswith("Alive: ")
    use(page.panel.choices, "Defend")
    use(page.panel.form, "Play elsewhere")
    assert page.panel.note.tone == "plain"


def test_a_reload_keeps_the_shape_the_list_and_the_fight():
    page = on_page(AtlasPage, {})
    use(page.menus, "Spaces", 7)
    use(page.pages, "Next")
    page.choose("6-4")
    use(page.panel.choices, "Defend")
    use(page.panel.form, "Type a turn", "Yd5")
    use(page.panel.form, "Play elsewhere")
    again = on_page(AtlasPage, query_of(page))
    assert (again.listing, again.gallery.chosen) == (Listing(7, page=1), "6-4")
    assert again.panel.activity.duel.steps == page.panel.activity.duel.steps
    with pytest.raises(Refused, match="is not a turn"):
        on_page(AtlasPage, {"turns": "nonsense"})
