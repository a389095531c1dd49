import re

import pytest

from blooms_learn import front_page
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.register import Register
from tests.support.user import viewed


@pytest.mark.parametrize(
    ("problems", "lessons", "offers"),
    [
        (0, [], [("01-rules.ipynb", "Start with lesson 1"), ("i-know-go.ipynb", "I know Go")]),
        (5, [], [("puzzles.ipynb?mode=placement", "Go on finding my level")]),
        (12, [], [("puzzles.ipynb?mode=path", "Continue on the path")]),
        (12, ["05-three-eyes"], [("06-big-eyes.ipynb", "Continue with lesson 6")]),
    ],
)
def test_the_front_page_leads_a_go_player_on_from_where_they_are(data_folder, problems, lessons, offers):
    store = Register(data_folder).store
    store.add([Try(f"puzzle-{number}", "solved", placing=True) for number in range(problems)])
    for name in lessons:
        store.finish_lesson(name)
    html = viewed(front_page()).children[0].value
    assert re.findall(r'class="blooms-go" href="(.*?)">(.*?)<', html) == offers
