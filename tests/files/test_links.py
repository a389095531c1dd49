import zlib
from base64 import urlsafe_b64encode
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import BloomsError, host, load_puzzles
from blooms_learn.features.homework.assignment import homework_text, set_homework
from blooms_learn.files.archives import kept_open
from blooms_learn.files.disk import File
from blooms_learn.files.links import LARGEST_CARRIED, carried, carried_file, is_carried
from blooms_learn.puzzles.topics import TOPICS, select_puzzles
from tests.support.cases import SAMPLES

GAME = "side: 4\nYd4\nTc3 Ke4\n"
VERSION_1 = "v1-eNorzkxJtVIw4YpMMeEKSTZW8E414QIAPEAFMQ"


def test_a_link_of_version_1_is_read():
    assert carried_file(VERSION_1).content == GAME
    assert kept_open(host.data_folder(), VERSION_1)[0].content == GAME


def test_a_link_of_version_2_is_read_unless_it_is_cut_short():
    link, content = (SAMPLES / "link-2.txt").read_text().strip(), (SAMPLES / "homework-1.toml").read_text()
    assert carried_file(link).content == carried_file(link + ").").content == content
    for length in range(3, len(link) - 2):
        with pytest.raises(BloomsError, match="cut short or damaged"):
            carried_file(link[:length])


@pytest.mark.parametrize("topic", ["", *TOPICS])
def test_thirty_puzzles_leave_room_for_an_address_in_2024_characters(topic):
    text = homework_text(set_homework("Week 1", select_puzzles(load_puzzles(), topic, None, 30, 1), True))
    link = carried(File("week.toml", text))
    assert len(link) <= 1_500 and link[-1].isalnum()
    assert carried_file(link).content == text


@pytest.mark.parametrize("packed", [b"no end", b"\xff\x0a" * 500_000 + b"\xff\2\0"], ids=["no end", "no spaces"])
def test_abbreviations_that_cannot_be_written_out_are_refused(packed):
    with pytest.raises(BloomsError, match="cut short or damaged"):
        carried_file("v2-" + urlsafe_b64encode(zlib.compress(packed)).decode())


PIECES = ["\xff".encode(), b"\0", b"\1", b"\2", b"\3", b'", "', b'board = """\n', b'"""\n', b"Y .\n"]
PIECES.append(b'board = """\n  T T .\n Y R . .\n. . . . .\n . . . .\n  . . K\n"""\n')


@given(st.text(max_size=300) | st.lists(st.sampled_from(PIECES)).map(b"".join).map(bytes.decode))
def test_any_content_comes_back_from_characters_that_need_no_escaping(content):
    text = carried(File("mine", content))
    assert is_carried(text) and text.replace("-", "").replace("_", "").isalnum()
    assert carried_file(text).content == content


def test_a_link_that_is_not_utf_8_is_refused_and_never_guessed_at():
    with pytest.raises(BloomsError, match="not UTF-8"):
        carried_file(carried(File("mine", b"\xe9\n" * 500_000)))


@pytest.mark.parametrize("ending", [".", ")", ">", " ", "=", "\n"])
def test_what_a_message_adds_to_a_links_end_does_no_harm(ending):
    assert carried_file(VERSION_1 + ending).content == GAME


@pytest.mark.parametrize("length", range(3, len(VERSION_1)))
def test_a_link_that_is_cut_short_is_refused(length):
    with pytest.raises(BloomsError, match="cut short or damaged"):
        carried_file(VERSION_1[:length])


@pytest.mark.parametrize("text", [VERSION_1.replace("kx", "ky"), "v1-\N{SNOWMAN}", "v1-AAAA"])
def test_a_damaged_link_is_refused(text):
    with pytest.raises(BloomsError, match="cut short or damaged"):
        carried_file(text)


def test_a_newer_link_says_so():
    with pytest.raises(BloomsError, match="newer Blooms Learn"):
        kept_open(host.data_folder(), "v3-" + VERSION_1[3:])


def test_the_limits_hold_both_ways():
    with pytest.raises(BloomsError, match="too large for a link, so share the file"):
        carried(File("noise", Random(1).randbytes(30_000)))
    packed = urlsafe_b64encode(zlib.compress(bytes(LARGEST_CARRIED + 1))).decode()
    with pytest.raises(BloomsError, match="limit of 2 MB"):
        carried_file(f"v1-{packed}")
