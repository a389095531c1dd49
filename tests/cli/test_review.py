from blooms_learn import load_puzzles, save_game
from blooms_learn.cli import main
from blooms_learn.records.game_text import game_to_text
from tests.engine.coach.coaching import LOST_BLOOM, TO_DEFEND, believe


def test_a_review_prints_its_moments_and_saves_puzzles_and_a_chart(tmp_path, monkeypatch, capsys):
    believe(monkeypatch)
    monkeypatch.chdir(tmp_path)
    save_game(LOST_BLOOM, "game.txt")
    assert main(["review", "game.txt", "--puzzles", "misses.toml", "--chart", "chart.svg"]) == 0
    printed = capsys.readouterr().out
    assert "Turn 1, player 1: a bloom that could have been saved" in printed
    assert "d  Y Y Y . . . ." in printed
    assert "Proven: After red a3" in printed
    assert "A better line: Yd4 Rb2, " in printed and "See lesson 3, Two stones a turn." in printed
    assert "winning chances (an estimate)" in (tmp_path / "chart.svg").read_text("utf-8")

    assert main(["review", "game.txt", "--puzzles", "misses.toml", "--chart", "chart.pdf"]) == 0
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")
    assert [puzzle.position for puzzle in load_puzzles("misses.toml")] == [TO_DEFEND]

    assert main(["review", "game.txt", "--player", "2"]) == 0
    assert capsys.readouterr().out.endswith("no clear mistake.\n")


def test_a_bare_list_is_refused_with_the_options_that_it_needs(tmp_path, capsys):
    moves = tmp_path / "moves.txt"
    moves.write_text("1c3\n1b2,2d2\n")
    assert main(["review", str(moves)]) == 1
    assert "--size 5 --target 25" in capsys.readouterr().err
    assert main(["review", str(moves), "--size", "4", "--target", "20"]) == 0
    assert capsys.readouterr().out.startswith("Side 4, target 20, two turns.")


def test_the_players_names_are_kept_and_stay_text(tmp_path, capsys, monkeypatch):
    believe(monkeypatch)
    (tmp_path / "game.txt").write_text(game_to_text(LOST_BLOOM, ("_A $x^$", "<b>Pupil B")))
    assert main(["review", str(tmp_path / "game.txt"), "--chart", str(tmp_path / "chart.svg")]) == 0
    assert "Turn 1, _A $x^$:" in capsys.readouterr().out
    assert (tmp_path / "chart.svg").read_text().count("_A $x^$") == 2
    assert "&lt;b&gt;Pupil B" in (tmp_path / "chart.svg").read_text()
