import json
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import BloomsError
from blooms_learn.features.trainer.standing import standing_html
from blooms_learn.files.disk import File, file_at
from blooms_learn.pupils.progress import (
    MOST_EVENTS,
    LessonFinished,
    Progress,
    Try,
    progress_text,
    read_progress,
    salvaged,
)
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from tests.support.cases import SAMPLES

SAMPLE = (SAMPLES / "progress-1.json").read_text(encoding="utf-8")


def read(content):
    pupil, progress, _games = read_progress(
        File("mine.json", content if isinstance(content, bytes) else content.encode())
    )
    return pupil, progress.events


def test_the_sample_of_format_1_is_read_and_written_back_with_the_same_events():
    pupil, progress, _games = read_progress(File("sample", SAMPLE.encode()))
    assert (pupil, progress.lessons, progress.puzzles_solved, progress.best_streak) == (
        Pupil("Pupil 1"),
        {"01-rules"},
        1,
        1,
    )
    time = datetime(2026, 3, 3, 14, tzinfo=UTC)
    assert progress.tries[1] == Try("bspc8pj", "helped", ("net", "cut"), 3, 7, id="07f3c6d1", time=time)
    assert progress_text(pupil, progress) == SAMPLE.replace('"format": 1', '"format": 3')


def test_views_keep_the_numbers_that_files_and_links_hold():
    corners = [(view.space("a1", 3), view.space("a2", 3)) for view in BOARD_SYMMETRIES]
    assert (corners[0], corners[1], corners[6]) == (("a1", "a2"), ("a3", "b4"), ("a3", "a2"))


AS_PEOPLE_SAVE_IT = {
    "byte-order mark": SAMPLE.encode("utf-8-sig"),
    "UTF-16": SAMPLE.encode("utf-16"),
    "UTF-16 with no mark": SAMPLE.encode("utf-16-be"),
    "Windows line ends": SAMPLE.replace("\n", "\r\n"),
    "tabs": json.dumps(json.loads(SAMPLE), indent="\t"),
    "no-break spaces": SAMPLE.replace(" ", "\u00a0"),
    "blank lines": "\n\n" + SAMPLE.replace("\n", "\n\n"),
    "capitals": SAMPLE.upper().replace("PUPIL 1", "Pupil 1"),
    "one theme without a list": SAMPLE.replace('["escape"]', '"escape"'),
    "curly quotes": SAMPLE.replace('{"', "{\u201c").replace(' "', " \u201c").replace('"', "\u201d"),
    "numbers in quotes": SAMPLE.replace(": 3", ': "3"'),
    "another time zone": SAMPLE.replace("09:10:00Z", "10:10:00+01:00"),
    "no time zone": SAMPLE.replace("T09:10:00Z", " 09:10"),
    "events twice and out of order": json.dumps(
        json.loads(SAMPLE) | {"events": json.loads(SAMPLE)["events"][::-1] * 2}
    ),
}


@pytest.mark.parametrize("content", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_reads_like_the_clean_one(content):
    assert read(content) == read(SAMPLE)


REFUSED = {
    "the file is empty": "",
    "not a progress file": (SAMPLES / "puzzles-1.toml").read_bytes(),
    "not a progress file; choose": '{"format": 1, "answers": []}',
    "a PDF": b"%PDF-1.4",
    "cut off": SAMPLE[:200],
    "format 4, newer": '{"format": 4, "history": {}}',
    "'format' is missing": '{"events": []}',
    "'events' is missing": '{"format": 1, "pupil": "Pupil 1"}',
    "did you mean 'events'": SAMPLE.replace("events", "evnets"),
    "event 1: unknown key 'leson'; did you mean 'lesson'": SAMPLE.replace("lesson", "leson"),
    "event 2: unknown result 'faild'; did you mean 'failed'": SAMPLE.replace("failed", "faild"),
    "event 3: 'view' must be a whole number from 0 to 11": SAMPLE.replace('"view": 7', '"view": 12'),
    "event 4: 'difficulty' must be a whole number from 1 to 5": SAMPLE.replace('"difficulty": 1', '"difficulty": 0'),
    "event 1: the time '02/03/2026' cannot be read": SAMPLE.replace("2026-03-02T09:10:00Z", "02/03/2026"),
    "event 1: the time '0001": SAMPLE.replace("2026-03-02T09:10:00Z", "0001-01-01T00:00+05:00"),
    "a name needs 1 to 40 letters": SAMPLE.replace("Pupil 1", "x" * 41),
    "nests values": '{"events": ' + "[" * 100_000,
    "limit of 40,000 events": json.dumps({"format": 1, "events": [{}] * (MOST_EVENTS + 1)}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_wrong_file_is_refused_with_its_name_and_the_cause(cause):
    with pytest.raises(BloomsError, match=f"mine.json.*{cause}"):
        read(REFUSED[cause])


def test_all_faults_are_reported_at_once():
    with pytest.raises(BloomsError, match=r"(?s)event 2: unknown result.*event 4: 'id' is missing"):
        read(SAMPLE.replace("failed", "lost").replace('"id": "e41a9b38", ', ""))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_whole_events_are_salvaged_from_a_file_that_is_cut_off(encoding):
    assert salvaged(SAMPLE[:-30].encode(encoding)).events == read(SAMPLE)[1][:3]


words = st.text("abc-012", min_size=1, max_size=8)
times = st.datetimes(datetime(1601, 1, 1), datetime(2999, 1, 1), timezones=st.just(UTC))
events = st.builds(LessonFinished, words, time=times) | st.builds(
    Try,
    words,
    st.sampled_from(["solved", "helped", "failed"]),
    st.tuples(words),
    st.none() | st.integers(1, 5),
    st.integers(0, 11),
    st.integers(0, 99),
    time=times,
)
values = st.recursive(st.none() | st.booleans() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3)


@given(st.text(max_size=20), st.lists(events, max_size=5))
def test_what_is_written_is_read_back(typed, some_events):
    pupil, progress = Pupil(typed + "x"), Progress(some_events)
    assert read(progress_text(pupil, progress)) == (pupil, progress.events)


@given(st.integers(0, len(SAMPLE)), st.integers(0, 20), st.binary(max_size=6))
def test_any_damage_is_read_or_refused_and_can_be_salvaged(place, length, junk):
    damaged = SAMPLE.encode()[:place] + junk + SAMPLE.encode()[place + length :]
    with suppress(BloomsError):
        assert len(read(damaged)[1]) <= 4
    assert len(salvaged(damaged).events) >= 2


@given(st.sampled_from(["id", "time", "puzzle", "result", "themes", "difficulty", "view", "streak", "lesson"]), values)
def test_any_value_is_refused_or_can_be_used_and_saved(key, value):
    table = json.loads(SAMPLE)
    table["events"][1][key] = value
    try:
        pupil, progress, _games = read_progress(File("mine.json", json.dumps(table).encode()))
    except BloomsError as refusal:
        assert str(refusal).startswith("mine.json: event 2: ")
    else:
        assert "You have tried" in standing_html(progress)
        assert read(progress_text(pupil, progress)) == (pupil, progress.events)


def test_the_sample_of_format_2_is_read_and_written_with_the_same_events():
    sample = file_at(SAMPLES / "progress-2.json")
    pupil, progress, games = read_progress(sample)
    assert [type(event).__name__ for event in progress.events] == [
        "LessonFinished",
        "StepDone",
        "Hinted",
        "Try",
        "StreakPuzzle",
        "HalfWay",
        "GameReviewed",
    ]
    assert progress_text(pupil, progress, games).encode() == sample.content.replace(b'"format": 2', b'"format": 3')
    assert salvaged(sample.content[:-40]).events == progress.events


def test_the_sample_of_format_3_keeps_its_order_against_its_clocks():
    sample = file_at(SAMPLES / "progress-3.json")
    pupil, progress, _games = read_progress(sample)
    assert [event.time.year for event in progress.events] == [2026, 2036, 1970, 1970]
    assert progress_text(pupil, progress).encode() == sample.content
