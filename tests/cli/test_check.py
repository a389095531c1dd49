import pytest

from blooms_learn.cli import main
from tests.puzzles.examples import SAMPLE, edited


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(text, *more):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        status = main(["check", "mine.toml", *more])
        printed = capsys.readouterr()
        return status, printed.out.splitlines(), printed.err.strip()

    return run


def test_a_sound_file_gets_a_line_for_each_puzzle(check):
    status, lines, total = check(edited())
    assert (status, len(lines), total) == (0, 5, "Checked five puzzles: 5 ok.")
    assert lines[0] == "mine.toml: puzzle 'corner': ok: two answers (Tc1 Kd3, Td3 Kc1)"
    assert lines[2].startswith("mine.toml: puzzle 'way-out': ok: 22 answers (Ke6, ")


def test_faulty_puzzles_are_all_named_and_the_rest_still_proven(check):
    status, lines, total = check(edited(("turns = 2", "turns = 7"), ("to_move = 2", ""), ("stones = 6", "stones = 7")))
    assert (status, total) == (1, "Checked five puzzles: 3 ok, 2 faulty.")
    assert [line.split(": ")[2] for line in lines] == ["faulty", "faulty", "ok", "ok", "ok"]
    assert "'to_move' is missing" in lines[0]
    assert "'turns' must be" in lines[0]
    assert "no solution" in lines[1]


def test_a_missing_file_does_not_stop_the_others_being_checked(check):
    status, lines, _ = check(edited(), "lost.toml", str(SAMPLE))
    assert (status, len(lines), lines[5]) == (1, 11, "lost.toml: there is no such file")


def test_running_out_of_time_is_not_a_fault(check):
    status, lines, _ = check(edited(), "--seconds", "0")
    assert status == 0
    assert lines[0].startswith("mine.toml: puzzle 'corner': unsettled")


def test_a_puzzle_that_can_be_done_sooner_gets_a_note(check):
    status, lines, _ = check(edited(("stones = 6\nturns = 1", "stones = 6\nturns = 2")))
    assert status == 0
    assert ["fewer turns" in line for line in lines] == [False, True, False, False, False]
