import csv
import json
from dataclasses import replace
from datetime import UTC, datetime
from io import StringIO

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blooms_learn import BloomsError, Position, Puzzle, Save, Turn, host, load_puzzles
from blooms_learn.cli import main
from blooms_learn.features.homework.assignment import homework_notebook, homework_text, read_homework, set_homework
from blooms_learn.features.homework.hand_in import MOST_TURNS_KEPT, HandIn, hand_in_file, read_hand_in
from blooms_learn.features.homework.kept import keep_tries, kept_tries, latest_homework, merge_tries
from blooms_learn.features.homework.marking import mark_files
from blooms_learn.features.homework.page import HomeworkPage, MarkingPage
from blooms_learn.features.homework.reports import marks_csv, marks_html, mistake_diagrams
from blooms_learn.files.disk import File, file_at
from blooms_learn.files.links import carried
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.register import Register
from tests.features.homework.homework_class import HOMEWORK, best_line, handed_in
from tests.support.cases import SAMPLES
from tests.support.user import labelled, on_page, use

TRIES = (SAMPLES / "tries-1.json").read_bytes()
SOLUTION = best_line(HOMEWORK.puzzles[0])
AWKWARD = '<b>$1 & "x$</b> \'\'\'"""\\'


def outcomes(*files, homework=HOMEWORK):
    return {row.pupil: [str(mark) for mark in row.marks] for row in mark_files(homework, map(File._make, files)).rows}


def test_the_samples_of_format_1_are_marked():
    for version in (1, 2, 3):
        sample = file_at(SAMPLES / f"homework-{version}.toml")
        assert homework_text(read_homework(sample)) == sample.content.decode().replace(f"t = {version}", "t = 3", 1)
    assert outcomes(("tries-1.json", TRIES)) == {"Pupil 1": ["solved on try 2", "solved"]}


def test_homework_gives_away_no_answer_theme_or_library_id():
    puzzle = load_puzzles()[0]
    text = homework_text(set_homework("Week 1", [puzzle]))
    assert [word for word in (puzzle.id, "theme", "difficulty", "solution") if word in text] == []


@pytest.mark.parametrize(
    ("tries", "outcome"),
    [
        ([], "not tried"),
        ([SOLUTION], "solved"),
        (["Tc4 Ke3"], "unfinished"),
        (["Ta1", "Tc4 Ke3"], "unfinished after one wrong try"),
        ([SOLUTION[:1], "Ta1", "Ta2", "Tg1", SOLUTION[:1], SOLUTION], "solved on try 4"),
        ([SOLUTION[:1], (*SOLUTION[:2], "Ta1")], "wrong"),
        ([SOLUTION[:1], (*SOLUTION[:2], "Ta1"), SOLUTION[:1]], "wrong"),
        (["Ta1", "Ta2"], "wrong"),
        (["Ta1", "Ta1", "Ta2", SOLUTION, "Tg1"], "solved on try 4"),
        ([(*SOLUTION[:2], "Ta1")], "wrong"),
        (["Tc3 / Ya1 / Te3 Kc4"], "wrong"),  # it captures, but only because the reply written in is feeble
    ],
)
def test_a_mark_comes_from_playing_the_tries(tries, outcome):
    assert outcomes(handed_in("Pupil 1", {1: tries}))["Pupil 1"][0] == outcome


def test_a_save_is_solved_without_the_last_reply():
    puzzle = Puzzle("s", Position.parse("TT./YR../...../..../...", to_move=2), Save("e1", turns=1))
    homework = set_homework("", [puzzle])
    assert outcomes(handed_in("A", {1: ["Td3"]}, homework), homework=homework) == {"A": ["solved"]}


def test_names_turn_the_boards_so_a_copied_file_of_format_1_does_not_pass():
    assert len({HOMEWORK.puzzle_for(Pupil(f"Pupil {number}"), 1).position for number in range(30)}) > 8
    assert HOMEWORK.puzzle_for(Pupil("PUPIL 1"), 1) == HOMEWORK.puzzle_for(Pupil("pupil 1"), 1)
    assert replace(HOMEWORK, turn_boards=False).puzzle_for(Pupil("Pupil 1"), 1) == HOMEWORK.puzzles[0]
    assert "solved" not in str(outcomes(("copy.json", TRIES.replace(b"Pupil 1", b"Pupil 2"))))


def test_the_same_mistake_is_counted_across_turned_boards():
    files = [handed_in(f"Pupil {number}", {1: ["Ta1"], 2: ["Ya1"] * (number == 0)}) for number in range(5)]
    first, second = mistake_diagrams(mark_files(HOMEWORK, files))
    assert (first.scene.suggested, second.scene.suggested) == ({"a1": "T"}, {"a1": "Y"})
    assert first.below == f"Five pupils tried teal a1. {HOMEWORK.puzzles[0].check('Ta1').reason}"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TRIES[:90], "cut off"),
        (b"", "empty"),
        (b"import os", "not a pupil's tries"),
        (homework_notebook(HOMEWORK).encode(), "the homework itself"),
        (homework_text(HOMEWORK).encode(), "the homework itself"),
        ((SAMPLES / "puzzles-1.toml").read_bytes(), "but a puzzle file"),
        (handed_in("A", {1: ["Ta1"]}).content.replace(b"Ta1", b"Td4"), "entry 1: turn 1 ('Td4'): d4 is taken"),
        (TRIES.replace(b'"format": 1', b'"format": 4'), "newer"),
        (TRIES.replace(b'"pupil"', b'"pupill"'), "did you mean 'pupil'"),
        (TRIES.replace(b'"number": 2', b'"number": 2, "solved": true'), "unknown key 'solved'"),
        (TRIES.replace(b'"number": 2', b'"number": 3'), "from 1 to 2, not 3"),
        (TRIES.replace(HOMEWORK.fingerprint.encode(), b"0"), "other homework ('Week 1')"),
        (TRIES.replace(b'"tries": [', b'"tries": ["Td4", ', 1), "puzzle 1, try 1: turn 1 ('Td4'): d4 is taken"),
        (TRIES.replace(b'"tries": [', b'"tries": [' + b'"Ta1",' * 500, 1), "more than the limit of 100"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_reported_by_name_and_the_rest_are_marked(content, cause):
    marks = mark_files(HOMEWORK, [File("bad.json", content), handed_in("Pupil 2", {2: ["Ye3 Rd3"]})])
    assert [row.pupil for row in marks.rows] == ["Pupil 2"]
    (fault,) = marks.faults
    assert fault.startswith("bad.json")
    assert cause in fault


def test_duplicates_are_reported_and_no_different_work_is_dropped():
    earlier = json.dumps(json.loads(TRIES) | {"pupil": "pupil 1", "puzzles": [{"number": 1, "tries": ["Tc3 Ke4"]}]})
    namesake = handed_in("Pupil 1", {2: ["Ya1"]})[1]
    marks = mark_files(
        HOMEWORK, [File("early", earlier), File("a (1)", TRIES), File("a", TRIES), File("other", namesake)]
    )
    assert [row.pupil for row in marks.rows] == ["Pupil 1 (a)", "Pupil 1 (other)"]
    assert [remark.split(":")[0] for remark in marks.faults if "duplicate" in remark] == ["a (1)", "early"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_read_the_same_as_windows_saves_them(encoding):
    def saved(text):
        return text.replace("\n", "\r\n\r\n").replace(" = ", "\u00a0=\t").encode(encoding)

    retyped = homework_text(HOMEWORK).replace("goal", "Goal").replace('["d4"]', '"D4"').replace("K", "b")
    assert read_homework(File("a", saved(retyped))) == HOMEWORK
    shouted = TRIES.decode().upper().replace("PUPIL 1", "Pupil 1")
    assert read_hand_in(File("a", saved(shouted)), HOMEWORK) == read_hand_in(File("a", TRIES), HOMEWORK)


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.text("Ta1/ K", max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["number", "tries"]), inner),
)


@settings(max_examples=200)
@given(st.sampled_from(list(json.loads(TRIES))), JSON_VALUES)
def test_any_changed_hand_in_is_marked_or_reported(key, value):
    marks = mark_files(HOMEWORK, [File("a.json", json.dumps(json.loads(TRIES) | {key: value}).encode())])
    assert len(marks.rows) + bool(marks.faults) == 1


@settings(max_examples=200)
@given(st.integers(0, 400), st.integers(0, 12), st.text('[]"=\n.Y1a ', max_size=4))
def test_any_changed_homework_is_read_or_refused_by_name(start, length, inserted):
    text = homework_text(HOMEWORK)
    try:
        assert read_homework(File("week.toml", text[:start] + inserted + text[start + length :])).puzzles
    except BloomsError as refusal:
        assert str(refusal).startswith("week.toml")


def test_names_and_titles_stay_text():
    homework = set_homework(AWKWARD, [replace(HOMEWORK.puzzles[0], title="=1")])
    names = ["=SUM(A1)", "@x", "007", "../../Zoë, <i>"]
    files = [handed_in(name, {1: ["Ta1"]}, homework) for name in names]
    marks = mark_files(homework, files)
    assert files[-1][0] == "tries-b-1-x-b-zoë-i.json"
    assert "<b>" not in marks_html(marks)
    assert "<i>" not in marks_html(marks)
    assert marks_csv(marks).startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(StringIO(marks_csv(marks).decode("utf-8-sig")))
    assert header == ["Pupil", "Solved", "First time", "Puzzle 1 =1"]
    assert rows == [[f"'{name}", "0", "0", "wrong"] for name in ("../../Zoë, <i>", "@x", "=SUM(A1)", "007")]


def test_the_notebook_holds_the_same_homework_whatever_its_title():
    homework = replace(HOMEWORK, title=AWKWARD)
    notebook, names = nbformat.reads(homework_notebook(homework), 4), {}
    nbformat.validate(json.loads(homework_notebook(homework)))  # as written, since reading mends some faults
    assert notebook.cells[0].metadata.jupyter.source_hidden
    for cell in notebook.cells:
        exec(cell.source, names)
    assert read_homework(File("a", names["homework"])) == homework


def test_two_tabs_lose_no_try_and_a_damaged_store_is_set_aside(data_folder):
    first, second = ((Turn.parse(text),) for text in ("Ya1", "Ya2"))
    key = HOMEWORK.keys[1]
    keep_tries(host.data_folder(), HOMEWORK, HandIn(Pupil("Pupil 1")).with_turn(key, first))
    kept, trouble = keep_tries(host.data_folder(), HOMEWORK, HandIn(Pupil("pupil 1")).with_turn(key, second))
    assert (kept.pupil.name, kept.lines_at(key), trouble) == ("Pupil 1", [first, second], "")
    next(data_folder.rglob("*.json")).write_text("{oops")
    assert "set aside" in keep_tries(host.data_folder(), HOMEWORK, HandIn(Pupil("Pupil 1")))[1]
    assert next(data_folder.rglob("*.damaged-1")).read_text() == "{oops"


def test_another_copy_of_stored_tries_is_merged_without_the_homework(data_folder):
    first, second = ((Turn.parse(text),) for text in ("Ya1", "Ya2"))
    key, pupil = HOMEWORK.keys[1], Pupil("Pupil 1")
    keep_tries(data_folder, HOMEWORK, HandIn(pupil).with_turn(key, first))
    [path] = data_folder.rglob(f"*-{pupil.key}.json")
    copy = path.read_bytes()
    path.unlink()
    merge_tries(path, copy)
    assert path.read_bytes() == copy
    path.unlink()
    keep_tries(data_folder, HOMEWORK, HandIn(pupil).with_turn(key, second))
    for _ in range(2):
        merge_tries(path, copy)
    with pytest.raises(BloomsError, match="cut off"):
        merge_tries(path, copy[:60])
    assert kept_tries(data_folder, HOMEWORK, pupil).lines_at(key) == [first, second]


@pytest.mark.parametrize("year", [1970, 1999, 2020, 2036])
def test_turns_keep_their_order_and_their_own_times_whatever_the_clock_and_the_limit_is_told(year, monkeypatch):
    hand_in, times = HandIn(Pupil("Pupil 1")), [datetime(each, 1, 1, tzinfo=UTC) for each in (2026, year, 2026)]
    for time, line in zip(times, [(Turn.parse("Ta1"),), SOLUTION, (Turn.parse("Ta2"),)], strict=True):
        monkeypatch.setattr(host, "now", lambda time=time: time)
        hand_in, trouble = keep_tries(host.data_folder(), HOMEWORK, hand_in.with_turn(HOMEWORK.keys[0], line))
    assert ([tried.time for tried in kept_tries(host.data_folder(), HOMEWORK, hand_in.pupil).turns], trouble) == (
        times,
        "",
    )
    assert outcomes(hand_in_file(HOMEWORK, hand_in))["Pupil 1"][0] == "solved on try 2"
    with pytest.raises(BloomsError, match="10,000 turns"):
        replace(hand_in, turns=hand_in.turns * MOST_TURNS_KEPT).with_turn(HOMEWORK.keys[0], SOLUTION)


def test_tries_that_a_later_release_stored_are_left_where_they_are(data_folder):
    keep_tries(host.data_folder(), HOMEWORK, HandIn(Pupil("Pupil 1")))
    file, newer = next(data_folder.rglob("*.json")), TRIES.replace(b'"format": 1', b'"format": 4')
    file.write_bytes(newer)
    assert "cannot be saved" in keep_tries(host.data_folder(), HOMEWORK, HandIn(Pupil("Pupil 1")))[1]
    assert file.read_bytes() == newer


def test_a_pupil_can_work_on_a_disk_with_no_locks(monkeypatch):
    def no_locks(*_arguments, **_options):
        raise NotImplementedError

    monkeypatch.setattr("filelock.FileLock.acquire", no_locks)
    hand_in = HandIn(Pupil("Pupil 1")).with_turn(HOMEWORK.keys[0], SOLUTION)
    kept, trouble = keep_tries(host.data_folder(), HOMEWORK, hand_in)
    assert kept == hand_in
    assert "download them" in trouble
    use(on_page(HomeworkPage, None, {}).opening, "Open the homework file", [File("week.toml", homework_text(HOMEWORK))])
    assert latest_homework(host.data_folder()) == HOMEWORK


def test_a_pupil_can_go_on_from_their_download_on_another_computer():
    page = on_page(HomeworkPage, HOMEWORK, {})
    use(page.opening, "Go on from my downloaded tries", [File("tries-1.json", TRIES)])
    assert "Pupil 1 has solved 2 of 2" in page.place.text
    assert outcomes(labelled(page.closing)["Download my tries"].action()) == outcomes(("tries-1.json", TRIES))


def test_the_name_typed_is_the_pupil_of_the_whole_course_and_is_offered_next_time():
    page = on_page(HomeworkPage, HOMEWORK, {})
    assert "me" not in page.opening.controls
    use(page.opening, "Your name", " Pupil  1 ")
    assert Register(host.data_folder()).store.pupil.name == "Pupil 1"

    Register(host.data_folder()).choose(Pupil("Pupil 2"))
    page = on_page(HomeworkPage, HOMEWORK, {})
    assert list(labelled(page.opening))[:2] == ["I am Pupil 2", "Your name"]
    use(page.opening, "I am Pupil 2")
    assert "Pupil 2 has solved 0 of 2" in page.place.text


def test_the_marking_panel_offers_the_wrong_tries_only_if_there_are_any():
    panel, homework = on_page(MarkingPage, {}).marking, File("week.toml", homework_text(HOMEWORK))
    use(panel.form, "Add pupils' files", [homework, File(*handed_in("Pupil 2", {1: [SOLUTION]}))])
    assert (list(panel.downloads.controls), panel.gallery.value.strip()) == (
        ["marks"],
        "<p>Nobody made a wrong try.</p>",
    )
    use(panel.form, "Add pupils' files", [File("tries-1.json", TRIES)])
    assert panel.note.text == "Marked the work of two pupils."
    assert [each.action()[0] for each in panel.downloads.controls.values()] == [
        "week-1-marks.csv",
        "week-1-wrong-tries",
        "week-1-wrong-tries.pdf",
    ]


def test_setting_and_marking_from_the_command_line(tmp_path, capsys):
    file = tmp_path / "week.toml"
    setting = ["homework", "set", "--theme", "capture-in-two", "--count", "3", "--turn-boards", "-o", str(file)]
    assert main(setting) == 0
    homework = read_homework(File("week.toml", file.read_text()))
    assert [puzzle.goal.turns for puzzle in homework.puzzles] == [2, 2, 2]
    assert main(setting) == 1
    assert "exists" in capsys.readouterr().err

    wrong = next(turn for turn in homework.puzzles[1].position.turns() if turn not in homework.puzzles[1].solutions())
    name, content = handed_in("Pupil 1", {1: [best_line(homework.puzzles[0])], 2: [[wrong]]}, homework)
    (tmp_path / name).write_bytes(content)
    (tmp_path / "photo.json").write_bytes(b"\x89PNG")
    outputs = ["--csv", str(tmp_path / "marks.csv"), "--wrong-tries", str(tmp_path / "wrong.pdf")]
    assert main(["homework", "mark", str(file), str(tmp_path), *outputs]) == 1
    assert capsys.readouterr().err.endswith("photo.json: this is a picture, not a plain text file\n")
    assert (tmp_path / "marks.csv").read_bytes().endswith(b'"Pupil 1",1,1,"solved","wrong","not tried"\r\n')
    assert (tmp_path / "wrong.pdf").read_bytes().startswith(b"%PDF")
    (tmp_path / "photo.json").unlink()
    assert main(["homework", "mark", str(file.with_suffix(".ipynb")), str(tmp_path), *outputs]) == 0
    (tmp_path / "pupil-2.ipynb").write_bytes(file.with_suffix(".ipynb").read_bytes())
    assert main(["homework", "mark", str(file), str(tmp_path), *outputs]) == 1
    assert "pupil-2.ipynb: this is the homework itself" in capsys.readouterr().err
    link = f"https://school.example/homework.html#homework={carried(file_at(file))}"
    assert main(["homework", "mark", link, str(tmp_path / name)]) == 0
    assert main([*setting[:-1], str(tmp_path / "again.toml")]) == 0
    assert read_homework(file_at(tmp_path / "again.toml")).id not in ("", homework.id)
