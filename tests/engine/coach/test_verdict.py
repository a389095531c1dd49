import random
import re
from dataclasses import replace
from itertools import islice

import pytest

from blooms_learn import BloomsError, Capture, Live, Position, Save, Turn, Win, load_puzzles, solve
from blooms_learn.engine.answers import first_solution, solutions
from blooms_learn.engine.coach.detail_sentences import details_told
from blooms_learn.engine.coach.details import About, BloomName, Detail
from blooms_learn.engine.coach.facts import Ending
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.hints import hints
from blooms_learn.engine.coach.natural import natural_turns
from blooms_learn.engine.coach.verdict import judge
from blooms_learn.puzzles.themes import THEMES
from tests.engine.coach import claims
from tests.engine.coach.test_facts import check_facts
from tests.engine.known import THROW_IN, TWO_EYES, goal_after, tactics
from tests.engine.solver import second_opinions as opinions

IN_TWO = Capture("d4", turns=2)


def test_a_right_try_gets_the_best_defence_and_the_finish():
    verdict = judge(THROW_IN, IN_TWO, "Te3 Kc4")
    assert (verdict.correct, verdict.remaining) == (True, Capture("d4", turns=1))
    assert "e3" not in THROW_IN.play(verdict.turn).play(verdict.reply).stones
    assert verdict.reason.startswith(
        "The marked stone cannot get away now. "
        "A throw-in: your stone at e3 is fenced, but it holds that space for a turn. "
        "The marked yellow bloom has one liberty."
    )
    assert goal_after(THROW_IN, IN_TWO, [verdict.turn, *verdict.line]) is True


def test_a_wrong_try_gets_its_refutation():
    verdict = judge(THROW_IN, IN_TWO, "Te3 Kc3")
    assert (verdict.correct, str(verdict.reply), verdict.remaining) == (False, "Yc4", None)
    assert verdict.headline == "Your opponent captures one stone, so the marked bloom has more room."
    assert verdict.why == (
        "Your opponent answers yellow c4. The marked yellow bloom extends, and has four liberties. "
        "Your last turn can fill only two liberties. Teal e3 is part of the answer."
    )
    assert verdict.reason == f"{verdict.headline} {verdict.why}"
    assert verdict.spaces == ("b3", "b4", "c5", "e3")


@pytest.mark.parametrize(
    ("position", "goal", "turn", "words"),
    [
        (THROW_IN, IN_TWO, "Tc4", "The marked bloom joins up"),
        (replace(THROW_IN, score=(14, 0)), IN_TWO, "Te3 Kc4", "reaches 15 first"),
        (THROW_IN, Capture("d4"), "Te3 Kc4", "is not fenced until you fill c3"),
        (THROW_IN, Save("f1"), "Ta1", "has only two liberties. Your opponent answers"),
        (THROW_IN, Win(), "Ta1", "captures no stones. You needed 15 stones to win"),
        (TWO_EYES, Live("a1"), "Yd3", "The eyes are at c4, e1 and e3"),
        (TWO_EYES, Live("a1"), "Rd3", "Your stone at d3 lies inside an eye and does not divide it"),
        (Position.start(3), Win(3), "Yc3", "You still need ten stones. You have only two turns left"),
    ],
)
def test_the_reason_is_in_the_games_words(position, goal, turn, words):
    assert words in judge(position, goal, turn).reason


def test_a_turn_that_settles_it_has_nothing_to_answer():
    verdict = judge(TWO_EYES, Live("a1", turns=2), "Yd3")
    assert (verdict.correct, verdict.reply, verdict.remaining, verdict.line) == (True, None, None, ())


@pytest.mark.parametrize(("turn", "cause"), [("Td4", "d4 is taken"), ("Ya1", "player 2's turn"), ("?", "not a")])
def test_an_illegal_turn_is_refused_and_not_judged(turn, cause):
    with pytest.raises(BloomsError, match=cause):
        judge(THROW_IN, IN_TWO, turn)


def test_what_is_not_settled_in_time_is_not_called_wrong():
    verdict = judge(THROW_IN, IN_TWO, "Ta1", seconds=0)
    assert (verdict.correct, verdict.reply) == (None, None)
    assert verdict.reason.startswith("I could not settle this")


def test_a_proven_verdict_stands_when_there_is_no_time_to_polish_it(monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.coach.verdict._WORK_FOR_POLISH", 0)
    for position, goal, known in tactics()[::9]:
        for turn in [*known[:1], position.turns()[0]]:
            verdict = judge(position, goal, turn)
            assert verdict.correct == (turn in known)
            claims.check(position, goal, verdict)


def problems():
    """The known tactics, fresh ones of every goal, and a few that call for the rarer explanations."""
    rng = random.Random(1)
    yield from ((position, goal) for position, goal, _ in tactics()[::2] if goal.turns < 3)
    for size, turns, most_empty, number in (4, 1, 30, 50), (4, 2, 14, 50), (3, 3, 7, 25):
        for position in islice(opinions.fresh_positions(7, size, most_empty), number):
            yield position, opinions.random_hunt(position, turns, rng)
    yield from islice(opinions.fresh_life_problems(7, 4, 1, 20), 50)
    yield from islice(opinions.fresh_life_problems(7, 3, 2, 8), 60)


RARE = [
    (Position.parse(".KR/T.RR/.YTY./YYTY/.R.", to_move=2, score=(5, 7)), Capture("d4", 3), "Kd2"),
    (Position.parse("YRR/YYRR/..YK./YTR./TR.", score=(5, 5)), Capture(stones=7, turns=3), "Yc2 Rb4"),
    (Position.parse("R.K/.YYK/.YYKK/..RK/TRR", score=(2, 0)), Save("e1 c3 a2", 2), "Yb2"),
    (Position.parse("Y.T/..TT/...../..../...", to_move=2), Capture("e1", 2), "Td2 Kd1"),
    (TWO_EYES, Live("a1"), "Rd3"),
]


@pytest.fixture(scope="module")
def verdicts():
    """A right try where there is one, the most tempting try, and one at random."""
    rng, tries = random.Random(1), list(RARE)
    for theme in THEMES:
        puzzle = next(puzzle for puzzle in load_puzzles() if theme in puzzle.themes)
        if isinstance(puzzle.goal, Capture | Save | Live):
            tries.append((puzzle.position, puzzle.goal, puzzle.solutions()[0]))
    for position, goal in problems():
        tempting = natural_turns(Fight(position, goal, position.to_move))[0]
        turns = {*solutions(position, goal, limit=1), tempting, rng.choice(position.turns())}
        tries += [(position, goal, turn) for turn in sorted(turns)]
    return [(position, goal, judge(position, goal, turn, seconds=600)) for position, goal, turn in tries]


@pytest.mark.slow
def test_everything_that_a_reason_says_is_true_of_the_board(verdicts):
    made = set().union(*(claims.check(*story) for story in verdicts))
    assert made - claims.GENERAL == claims.CLAIMS.keys()


def test_every_headline_is_true_of_the_board_and_is_not_said_again(verdicts):
    for position, goal, verdict in verdicts:
        check_facts(position, goal, verdict)
    endings = {getattr(verdict.facts[0], "ending", None) for _, _, verdict in verdicts}
    assert endings >= {Ending.BREAKS_OUT, Ending.JOINS_UP, Ending.GROWS, Ending.HEMMED_IN, Ending.EYE_SPOILT}


def test_the_spaces_shown_are_those_that_the_reason_is_about(verdicts):
    for position, goal, verdict in verdicts:
        if (
            not (verdict.correct and verdict.reply)
            and (named := claims.spaces_named(position, goal, verdict)) is not None
        ):
            assert set(verdict.spaces) == named, (position, goal, verdict)


def test_a_false_reason_would_be_noticed():
    verdict = judge(THROW_IN, IN_TWO, "Te3 Kc3")
    reply, change, reach, part = verdict.details
    for false in (
        [replace(reply, turn=Turn.parse("Yb3")), change],
        [reply, replace(change, spaces=change.spaces[1:])],
        [reply, replace(change, bloom=replace(change.bloom, colour="R"))],
        [reply, replace(change, about=About.JOINS)],
        [reach, reply],
        [reply, replace(part, turn=Turn.parse("Kc3"))],
    ):
        with pytest.raises(AssertionError):
            claims.check(THROW_IN, IN_TWO, replace(verdict, details=false))


@pytest.mark.parametrize("about", About)
def test_each_detail_is_one_whole_sentence_with_its_own_amount_and_spaces(about):
    name, turn = BloomName("R", "g1", is_marked=True, is_the_only_marked=False), Turn.parse("Tg2")
    for count in 1, 2, 7:
        spaces = tuple(f"a{number}" for number in range(1, count + 1))
        words = details_told([Detail(about, spaces, name, turn=turn)])
        assert re.fullmatch(r"[A-Z][^.{}]+\.", words) and set(re.findall(r"\b[a-z]\d", words)) <= {*spaces, "g1", "g2"}
        amounts = re.findall(r"\b(\w+) (?:stones?|libert(?:y|ies)|eyes?|turns?)\b", words)
        wrong = {"one", "seven"} - {{1: "one", 7: "seven"}.get(count)}
        assert wrong.isdisjoint(amounts), words


def test_each_line_ends_as_its_verdict_says(verdicts):
    for position, goal, verdict in verdicts:
        assert goal_after(position, goal, [verdict.turn, *verdict.line]) is verdict.correct
        assert verdict.reply == next(iter(verdict.line), None)


def test_a_refutation_leaves_no_answer_and_a_defence_leaves_one(verdicts):
    for position, goal, verdict in verdicts:
        left = goal_after(position, goal, [verdict.turn, *verdict.line[:1]])
        assert verdict.remaining == (left if verdict.correct and left is not True else None)
        if not isinstance(left, bool):
            after = position.play(verdict.turn).play(verdict.reply)
            assert (first_solution(after, left) is not None) == verdict.correct


def test_no_defence_holds_out_longer_than_the_one_shown(verdicts):
    long_defences = 0
    for position, goal, verdict in verdicts:
        if verdict.correct and verdict.reply and goal.turns == 3 and not isinstance(goal, Save):
            needs_three = verdict.turn not in solve(position, replace(goal, turns=2))
            assert (len(verdict.line) == 4) == needs_three
            long_defences += needs_three
    assert long_defences


def test_the_defence_is_never_a_far_stone():
    wide = Position.parse(
        """
            . . . . .
           . . . . . .
          . . . . . . .
         . . . . . . . .
        . . . . . . . . .
         . . . . . . . .
          . . . . . . .
           . . . . . T
            . . . . Y
        """,
        to_move=2,
    )
    verdict = judge(wide, Capture("a5", 2), "Ta4")
    assert (verdict.correct, str(verdict.reply)) == (False, "Yb5")
    verdict = judge(wide.play("Tc6 Kc5").play("Yi1"), Capture("a5", 2), "Ta4")
    assert verdict.correct
    assert "b5" in verdict.reply.spaces


def test_hints_go_from_the_idea_to_the_answer():
    idea, area, stone, answer = hints(THROW_IN, IN_TWO)
    assert (idea.text, idea.spaces) == ("A sacrifice: you may place a stone where its own bloom is fenced.", ())
    assert area.text == "Look at b3, b4, c3, c4, c5 and e3."
    assert stone.stones == (("T", "e3"),)
    assert answer.text == "Play teal e3 and black c4."


def test_hints_lead_to_a_real_answer_and_do_not_give_it_away_early():
    for position, goal in islice(problems(), 0, None, 2):
        if first_solution(position, goal):
            idea, area, stone, answer = hints(position, goal)
            assert judge(position, goal, Turn(answer.stones)).correct
            assert len(stone.stones) == 1
            assert set(stone.stones) <= set(answer.stones)
            assert set(answer.spaces) <= set(area.spaces) <= set(opinions.empty_spaces(position))
            assert len(area.spaces) == min(6, len(opinions.empty_spaces(position)))
            assert not idea.spaces + idea.stones + area.stones


def test_there_is_no_hint_where_there_is_no_answer():
    with pytest.raises(BloomsError, match="no turn meets this goal"):
        hints(THROW_IN, Capture("d4"))
