"""A teacher's week and a pupil's, with no Python typed."""

from playwright.sync_api import expect

from blooms_learn.features.homework.assignment import read_homework
from blooms_learn.files.disk import File
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.puzzles.file import puzzles_text
from tests.features.homework.homework_class import HOMEWORK
from tests.support.board import BoardOnPage, control
from tests.support.visitor import wait_for_page


def download(page, label, folder):
    with page.expect_download() as saving:
        control(page, label).click()
    file = folder / saving.value.suggested_filename
    saving.value.save_as(file)
    return file


def upload(page, label, *files):
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name=label, exact=True).click()
    choosing.value.set_files(files)


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")


def test_homework_is_set_done_handed_in_and_marked(open_page, tmp_path):
    teacher = set_do_and_mark(open_page, tmp_path)
    assert download(teacher, "Download the wrong tries (PDF)", tmp_path).read_bytes().startswith(b"%PDF")


def set_do_and_mark(open_page, tmp_path):
    (tmp_path / "mine.toml").write_text(puzzles_text(HOMEWORK.puzzles, "Week <1>"))
    teacher = open_page("marking")
    upload(teacher, "Use my puzzle file", tmp_path / "mine.toml")
    expect(teacher.get_by_text("Took two puzzles from your file")).to_be_visible()
    teacher.get_by_label("Turn the boards differently").check()
    given_out = download(teacher, "Download the homework", tmp_path)
    homework, name = read_homework(File("week", given_out.read_text())), "=<i>Pupil 1"
    assert (given_out.name, homework.turn_boards) == ("week-1.toml", True)

    pupil = open_page("homework")
    upload(pupil, "Open the homework file", given_out)
    pupil.get_by_label("Your name").fill("half a na")
    pupil.get_by_label("Your name").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    give_name(pupil, name)
    puzzle, board = homework.puzzle_for(Pupil(name), 1), BoardOnPage(pupil)
    board.expect_painted(puzzle.position)
    board.play(f"T{homework.symmetry(Pupil(name), 1).space('a1', 4)}")
    board.button("Try again").click()
    attempt = Attempt(puzzle.position, puzzle.goal).after(puzzle.solutions()[0])
    board.play(attempt.verdicts[0].turn)
    board.expect_painted(attempt.game.position)
    board.play(attempt.verdicts[0].line[1])
    expect(pupil.get_by_text("has solved 1 of 2")).to_be_visible()
    pupil.reload()
    wait_for_page(pupil)
    expect(pupil.get_by_text("has solved 1 of 2")).to_be_visible()
    handed_in = download(pupil, "Download my tries", tmp_path)

    (tmp_path / "empty.json").write_text("")
    (tmp_path / "huge.json").write_bytes(b" " * 11_000_000)
    upload(teacher, "Add pupils' files", handed_in, tmp_path / "empty.json", tmp_path / "huge.json")
    row = teacher.get_by_role("row").filter(has_text=name)
    expect(row.get_by_role("img", name="solved on try 2")).to_be_visible()
    expect(teacher.get_by_text("empty.json: the file is empty")).to_be_visible()
    expect(teacher.get_by_text("huge.json: the file cannot be read, or is over")).to_be_visible()
    expect(teacher.get_by_text("One pupil tried teal a1.")).to_be_visible()
    assert (
        f'"\'{name}",1,0,"solved on try 2","not tried"'
        in download(teacher, "Download the marks (CSV)", tmp_path).read_text()
    )
    return teacher


def test_a_board_and_a_worksheet_are_printed_from_the_page(open_page, tmp_path):
    page = open_page("paper")
    expect(page.get_by_role("img", name="The first page")).to_have_count(2)
    page.get_by_label("Paper for the board").select_option("Full size")
    board = download(page, "Download the board", tmp_path)
    page.get_by_label("Theme").select_option("Capture in two moves")
    page.get_by_label("Title").fill("For $5")
    worksheet = download(page, "Download worksheet and key", tmp_path)
    assert (board.name, worksheet.name) == ("blooms-board-5-full.pdf", "for-5-worksheet.pdf")
    assert board.read_bytes()[:4] == worksheet.read_bytes()[:4] == b"%PDF"
