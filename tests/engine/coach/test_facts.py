"""The facts behind a verdict are held against the board, and its words against the rules for words."""

import re
from dataclasses import replace
from random import Random

import pytest

from blooms_learn import Best, Game, Position, Save, Turn, Win, analyse, living_stones, load_puzzles, solve
from blooms_learn.drawing.scene import analysis_signs
from blooms_learn.engine.answers import deciding_analysis, first_solution, meets_goal
from blooms_learn.engine.coach.facts import Act, Approval, Change, Deed, Ending, Fate, Loss, Reply, Result
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.findings import deed_of
from blooms_learn.engine.coach.natural import natural_turns
from blooms_learn.engine.coach.sentences import headline_for, reason_for, why_for
from blooms_learn.engine.coach.verdict import judge
from blooms_learn.engine.life.living import eyes_of
from blooms_learn.engine.player.analysis import Analysis
from blooms_learn.engine.player.rating import RatedTurn
from blooms_learn.engine.solver.goals import Capture, Kill, Live, Survive, transformed_goal
from blooms_learn.rules.colours import owner
from blooms_learn.rules.position import captured_stones, without_race
from blooms_learn.rules.symmetry import Symmetry, standard_views
from blooms_learn.rules.turn import turn_in_words
from tests.engine.coach.coaching import TO_ATTACK, TO_DEFEND, YELLOW
from tests.engine.known import THROW_IN, cases, position_of

CASES = cases("judgement")
STAR = Position.parse("..../...../YYY.../YTTYY../T.TTY./T..TY/.TTY")  # the teal bloom has one big eye
_RIGHT = set(list(Ending)[: list(Ending).index(Ending.NOT_FENCED)])
_GOALS_OF = {
    Capture: "CAPTURED TRAPPED ONE_MUST_FALL TRAPPED_OR_WON SURE_OF_COUNT "
    "NOT_FENCED TOO_FEW_STONES CANNOT_CATCH CANNOT_COUNT HAS_EYES MAKES_EYES BREAKS_OUT JOINS_UP GROWS "
    "TOO_MANY_LIBERTIES",
    Win: "SURE_OF_WIN TOO_FEW_STONES CANNOT_COUNT",
    Save: "HELD TAKEN CANNOT_HOLD HEMMED_IN",
    Live: "ALIVE SURE_OF_LIFE SURE_OF_LIFE_OR_WIN TOO_FEW_EYES TAKEN CANNOT_LIVE EYE_SPOILT",
    Kill: "CAPTURED KILLED NOT_KILLED HAS_EYES MAKES_EYES",
    Survive: "ALIVE STANDS TAKEN FALLS",
    Best: "SURE_OF_WIN MISSED_WIN_IN_ONE MISSED_WIN_IN_TWO LOSES_IN_TWO",
}


@pytest.fixture
def short_searches(monkeypatch):
    """A fact must be true of its lines, however good they are."""
    monkeypatch.setattr("blooms_learn.engine.player.analysis.USUAL_LINES", 48)


def is_captured(game, space):
    return any(space not in position.stones for position in game.positions[1:])


def check_words(headline, reason=""):
    assert 3 <= len(headline.split()) <= 16 and re.fullmatch(r"[A-Z][^.!?]+\.", headline), headline
    assert not re.search(r"\b[a-z]\d", headline) and not re.search(r"\b[YRTK][a-z]\d|[{}]", headline + reason), reason


def check_deed(before, turn, deed):
    after, stones = before.play(turn), deed.bloom
    beside = [colour for colour, space in turn.stones if any(space in before.neighbours(each) for each in stones)]
    assert (stones, deed.colour) == (before.bloom(stones[0]), before.stones[stones[0]])
    assert deed.liberties == after.liberties(stones[0])
    frees = any(space in before.neighbours(each) for space in captured_stones(before, after) for each in stones)
    if owner(deed.colour) != before.to_move:
        expected = Act.CAPTURES if stones[0] not in after.stones else Act.PRESSES if beside else Act.SPARES
    else:
        expected = Act.GROWS if deed.colour in beside else Act.FREES if frees else Act.CROWDS if beside else Act.LEAVES
    assert deed.act is expected


def check_fate(before, verdict, fate):
    (tried, best), is_own = verdict.outcomes, fate.change in (Change.LOST, Change.WASTED)
    after, free = tried.positions[1], without_race(before)
    assert verdict.spaces == fate.stones == (after if is_own else before).bloom(fate.stones[0])
    assert (owner(fate.colour) == before.to_move) is is_own
    old = [space for space in fate.stones if before.stones.get(space) == fate.colour]
    expected = {Change.LOST: (True, False), Change.LET_OFF: (False, True)}.get(fate.change, (True, True))
    [space, *_] = (space for space in old if (is_captured(tried, space), is_captured(best, space)) == expected)
    if fate.change is Change.WASTED:
        assert len(fate.stones) > len(best.positions[1].bloom(space))
    if fate.change is Change.HURRIED:
        assert space not in after.stones and space in best.positions[1].stones
    goal = (Save if is_own else Capture)(space, turns=2)
    if fate.is_forced:
        assert meets_goal(free, goal, tried.turns[0] if is_own else best.turns[0]) is not is_own
    if fate.is_proven:
        assert meets_goal(free, goal, best.turns[0]) and not meets_goal(free, goal, tried.turns[0])
    if fate.saved:
        assert len(before.liberties(fate.saved[0])) <= 2 < len(after.liberties(fate.saved[0]))
        assert not is_captured(tried, fate.saved[0])
    assert set(fate.captured) in (set(), set(captured_stones(before, after)))


def check_escape(after, end, goal, result):
    """`after` is the learner's turn, and `end` the reply."""
    ending, spaces = result.ending, set(result.spaces)
    assert result.is_one_of_several == (len({after.bloom(mark) for mark in goal.marked}) > 1)

    def is_true_of(mark):
        was, now = set(after.bloom(mark)), set(end.bloom(mark))
        if ending is Ending.BREAKS_OUT:
            has_gained = len(end.liberties(mark)) > len(after.liberties(mark)) and spaces & set(end.liberties(mark))
            return has_gained and spaces == captured_stones(after, end).keys()
        how = Ending.JOINS_UP if (now - was) & after.stones.keys() else Ending.GROWS if now - was else None
        is_out_of_reach = ending is Ending.TOO_MANY_LIBERTIES and len(spaces) > 2 * (goal.turns - 1)
        return spaces == set(end.liberties(mark)) and (ending is how or is_out_of_reach)

    assert any(map(is_true_of, goal.marked))


def check_result(before, goal, verdict, result):
    before = without_race(before) if isinstance(goal, Kill | Survive) else before
    after, ending, spaces = before.play(verdict.turn), result.ending, set(result.spaces)
    assert (ending in _RIGHT) is verdict.correct and ending.name in f"WON {_GOALS_OF[type(goal)]}".split()
    assert (ending is Ending.WON) == bool(after.winner)
    end = after.play(verdict.reply) if verdict.reply else after
    if isinstance(goal, Capture | Kill) and goal.marked and not verdict.correct:
        was_alive, is_alive = (living_stones(each, after.to_move).issuperset(goal.marked) for each in (after, end))
        assert (ending is Ending.HAS_EYES, ending is Ending.MAKES_EYES) == (was_alive, is_alive and not was_alive)
    if ending in (Ending.HAS_EYES, Ending.MAKES_EYES):
        shown = after if ending is Ending.HAS_EYES else end
        assert spaces == {space for mark in goal.marked for eye in eyes_of(shown, mark) for space in eye}
        assert "three eyes" in verdict.headline
    elif ending in (Ending.BREAKS_OUT, Ending.JOINS_UP, Ending.GROWS, Ending.TOO_MANY_LIBERTIES):
        check_escape(after, end, goal, result)
    elif ending is Ending.HEMMED_IN:
        assert spaces == set(end.liberties(goal.marked[0]))
        assert not solve(replace(end, target=1000), replace(goal, turns=goal.turns - 1))
    elif ending is Ending.EYE_SPOILT:
        threats = solve(replace(after, to_move=before.to_move), replace(goal, turns=1))
        assert spaces and spaces <= set(verdict.reply.spaces) and any(spaces <= set(it.spaces) for it in threats)
    elif ending in (Ending.TRAPPED, Ending.ONE_MUST_FALL):
        assert meets_goal(replace(before, target=1000), goal, verdict.turn)
        assert spaces == {stone for space in goal.marked for stone in before.bloom(space)}
    elif ending in (Ending.WON, Ending.CAPTURED, Ending.TOO_FEW_STONES):
        assert spaces == captured_stones(before, after).keys()
    elif ending is Ending.NOT_FENCED:
        assert spaces and any(spaces == set(after.liberties(space)) for space in goal.marked)
    elif ending is Ending.TAKEN:
        assert spaces and spaces <= captured_stones(after, after.play(verdict.reply)).keys()
    elif ending in (Ending.ALIVE, Ending.TOO_FEW_EYES):
        assert (spaces <= living_stones(after, before.to_move)) is verdict.correct
    elif ending in (Ending.MISSED_WIN_IN_ONE, Ending.MISSED_WIN_IN_TWO):
        win = Win(1 if ending is Ending.MISSED_WIN_IN_ONE else 2)
        assert first_solution(before, win) and not meets_goal(before, win, verdict.turn)
    elif ending is Ending.LOSES_IN_TWO:
        assert meets_goal(after, Win(2), verdict.reply)
        assert all(is_captured(verdict.outcomes.tried, space) for space in spaces)
    elif ending is Ending.SURE_OF_WIN:
        assert meets_goal(before, goal if isinstance(goal, Win) else Win(2), verdict.turn)
    else:
        assert spaces == {stone for space in goal.marked for stone in before.bloom(space)}


def checked(before, goal, turn):
    """The verdict, once all that it says has been checked."""
    return check_facts(before, goal, judge(before, goal, turn, seconds=600))


def check_facts(before, goal, verdict):
    turn = verdict.turn
    check_words(verdict.headline, verdict.reason + verdict.why)
    assert verdict.facts and verdict.headline not in verdict.why
    for fact in verdict.facts:
        match fact:
            case Reply():
                after = before.play(turn)
                assert fact.turn == verdict.reply and fact.wins == bool(after.play(fact.turn).winner)
                assert set(fact.captured) == captured_stones(after, after.play(fact.turn)).keys()
            case Deed():
                check_deed(before, verdict.turn, fact)
                assert not fact.is_lost or [is_captured(it, fact.bloom[0]) for it in verdict.outcomes] == [True, False]
            case Fate():
                check_fate(before, verdict, fact)
            case Result():
                check_result(before, goal, verdict, fact)
            case Loss():
                assert not verdict.correct and fact.points == deciding_analysis(before, goal, turn).points_lost(turn)
            case Approval():
                assert verdict.correct
                assert fact.act in (None, *(deed_of(before, verdict.turn, before.bloom(at)).act for at in goal.marked))
    if isinstance(goal, Best):
        (tried, best), favourite = verdict.outcomes, deciding_analysis(before, goal, turn).turns[0].turn
        assert tried.start == best.start == before and best.turns[0] == favourite
        assert tried.turns[: 1 + len(verdict.line)] == (verdict.turn, *verdict.line)
        if not verdict.correct:
            assert isinstance(verdict.facts[0], Reply) and turn_in_words(favourite) not in verdict.reason
    return verdict


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['kind']}-{case['id']}")
def test_all_that_is_said_of_a_known_hard_case_is_true(case, short_searches):
    verdict = checked(position_of(case), Best(case["marked"]), case["turn"])
    assert case["kind"] != "loses-at-once" or (verdict.correct, verdict.facts[0].wins) == (False, True)


@pytest.mark.parametrize("case", [case for case in CASES if "let-go" in case["kind"] or "saved" in case["kind"]])
def test_what_the_learner_tried_is_read_from_the_stones_of_every_turn(case):
    position = position_of(case)
    bloom = position.bloom(case["marked"][0])
    for turn in position.turns():
        check_deed(position, turn, deed_of(position, turn, bloom))
    if case["kind"] == "ran-but-told-let-go":
        assert deed_of(position, Turn.parse(case["turn"]), bloom).act is Act.GROWS


def test_every_turn_that_loses_at_once_is_told_so_and_given_no_chance(short_searches):
    position, losses = position_of(CASES[-1]), 0
    for turn in position.turns():
        verdict = checked(position, Best("d1"), turn)
        if solve(position.play(turn), Win()):
            losses += 1
            assert verdict.facts[0].wins and verdict.spaces == verdict.facts[0].captured
            assert not any(isinstance(fact, Loss | Fate | Approval) for fact in verdict.facts)
    assert losses == 148


@pytest.mark.slow
def test_the_facts_of_a_sample_of_judgement_puzzles_are_true_and_many_give_a_reason():
    random, fates = Random(1), []
    for puzzle in random.sample([each for each in load_puzzles() if isinstance(each.goal, Best)], 60):
        position, goal = puzzle.position, puzzle.goal
        for turn in natural_turns(Fight(position, goal, position.to_move))[0], random.choice(position.turns()):
            fates += [fact for fact in checked(position, goal, turn).facts if isinstance(fact, Fate)]
    assert len(fates) >= 30 and {Change.LOST, Change.LET_OFF} <= {fate.change for fate in fates}


def standard_lines(position, verdict):
    """One, unless the position is symmetric: then nothing can tell a line from its images."""
    return {view.turns((verdict.turn, *verdict.line), position.size) for view in standard_views(position)}


@pytest.mark.slow
def test_every_kind_of_proven_goal_has_a_true_headline_and_the_same_line_in_another_view():
    random, view, library = Random(1), Symmetry(1, True, "KTRY"), load_puzzles()
    for kind in Capture, Save, Live, Win, Kill, Survive:
        for puzzle in random.sample([each for each in library if type(each.goal) is kind and each.difficulty < 5], 5):
            position, goal, size = puzzle.position, puzzle.goal, puzzle.position.size
            for turn in first_solution(position, goal), random.choice(position.turns()):
                verdict = checked(position, goal, turn)
                seen = judge(view.position(position), transformed_goal(goal, view, size), view.turn(turn, size), 600)
                assert (seen.correct, seen.headline) == (verdict.correct, verdict.headline)
                assert standard_lines(view.position(position), seen) == standard_lines(position, verdict)


def believe_lines(monkeypatch, position, best, tried):
    """The engine expects these two lines, and that the stones which they capture, and no others, are doomed."""
    lines = [Game(position, line.split(",")).turns for line in (best, tried)]
    ratings = [RatedTurn(turn, 0.7 - 0.6 * at, 3 - 7 * at, tuple(line)) for at, (turn, *line) in enumerate(lines)]
    analysis = Analysis(position, tuple(ratings), 1)
    for name in "coach.played_turn.analyse", "answers._analysis":
        monkeypatch.setattr(f"blooms_learn.engine.{name}", lambda *_: analysis)
    monkeypatch.setattr(
        "blooms_learn.engine.coach.played_turn.doom_along",
        lambda line: {space: float(is_captured(line, space)) for space in line.start.stones},
    )
    return lines[1][0]


# As well as the five yellow stones, the red one on a4 is in danger.
TWO_IN_DANGER = Position.parse("..../TTK../YYK.../YYY..../TT..../...../..KR")


def test_saving_the_small_bloom_is_told_which_big_one_it_costs(monkeypatch):
    turn = believe_lines(monkeypatch, TWO_IN_DANGER, "Yd4 Rd5, Tb4 Kb5", "Rb4, Tc3 Kd4")
    verdict = checked(TWO_IN_DANGER, Best("a4"), turn)
    assert verdict.facts[2] == Fate(Change.LOST, YELLOW, "Y", is_forced=True, is_proven=True, saved=("a4",))
    assert verdict.headline == "This saves one stone, but now your five yellow stones can be captured."
    assert verdict.reason.startswith("Your opponent answers teal c3 and black d4, and captures five stones.")


def test_running_with_a_bloom_that_falls_anyway_is_told_so(monkeypatch):
    position = Position.parse("..../...../....../......./.T..../YT.../....")
    turn = believe_lines(monkeypatch, position, "Yd4 Re4, Ta1 Kc1", "Ya1, Ta2 Kc1")
    assert checked(position, Best("b1"), turn).facts[2] == Fate(Change.WASTED, ("a1", "b1"), "Y", is_forced=True)


def test_a_capture_that_could_wait_is_told_so(monkeypatch):
    position = Position.parse("..../...../....../......./YY..../TY.../.Y..")
    turn = believe_lines(monkeypatch, position, "Yd4 Re4, Tf2, Ya1", "Ya1, Td4")
    assert checked(position, Best("b1"), turn).facts[2] == Fate(Change.HURRIED, ("b1",), "T", is_forced=True)


def test_a_bloom_that_is_let_off_is_ringed(monkeypatch):
    turn = believe_lines(monkeypatch, TO_ATTACK, "Tc3 Kd4, Ya1", "Tg4, Yd4 Rb2")
    assert checked(TO_ATTACK, Best(), turn).facts[1] == Fate(Change.LET_OFF, YELLOW, "Y", True, True)


def test_with_no_bloom_that_changes_hands_only_the_loss_is_given(monkeypatch):
    turn = believe_lines(monkeypatch, TO_DEFEND, "Yd4 Rb2, Tg4", "Yd4, Tg4")
    verdict = checked(TO_DEFEND, Best("d1"), turn)
    assert ([type(fact) for fact in verdict.facts], verdict.spaces) == ([Reply, Loss], ())
    assert verdict.headline == "The engine thinks that you lose about seven points with this turn."


def test_every_headline_that_can_be_made_is_one_short_sentence():
    many = tuple(f"a{number}" for number in range(23))
    facts = [
        Result(end, at, several) for end in Ending for at in (many[:1], many[:7], many) for several in (False, True)
    ]
    facts += [Approval(lead, chance, act=act) for lead in (-2, 0, 2) for chance in (0, 0.5) for act in (*Act, None)]
    facts += [Loss(0, 0.6, 0.3), Loss(12, 0.6, 0.6), Reply(Turn.parse("Ta1"), many, True)]
    for change in Change:
        gains = ({}, {"saved": many}, {"captured": many}) if change in (Change.LOST, Change.LET_OFF) else ({},)
        facts += [Fate(change, many, "Y", is_sure, is_sure, **gain) for is_sure in (False, True) for gain in gains]
    for fact in facts:
        check_words(headline_for(fact), reason_for([fact]))
        assert headline_for(fact) not in why_for([fact], fact)
    assert [headline for headline in map(headline_for, facts) if reading_grade(headline) > 5] == []


def reading_grade(sentence):
    """Flesch and Kincaid's. A syllable is a run of vowels that is not a silent ending."""
    words = re.findall(r"[\w']+", sentence.lower())
    spoken = (re.sub(r"(?<=[^aeiou])(?<!tl)(?<!os)(?<!ti)(?<!ss)(e|es|ed|e's)$", "", it) for it in words)
    syllables = sum(max(1, len(re.findall("[aeiouy]+", word.replace("like", "lik")))) for word in spoken)
    return 0.39 * len(words) + 11.8 * syllables / len(words) - 15.59


@pytest.mark.parametrize("goal", [Capture("b1", turns=3), Kill("b1")], ids=["capture", "kill"])
def test_every_turn_that_lets_the_marked_bloom_make_three_eyes_is_told_so(goal):
    told = 0
    for turn in [Turn.parse("Ya1"), *Random(1).sample(STAR.turns(), 30)]:
        verdict = checked(STAR, goal, turn)
        if solve(STAR.play(turn), Live("b1")):
            told += 1
            assert verdict.facts[0].ending is Ending.MAKES_EYES and verdict.spaces == verdict.facts[0].spaces
            assert "three eyes" in verdict.reason and "way out" not in verdict.reason
    assert told > 5 and str(judge(STAR, goal, "Ya1").reply) == "Tb2"


def test_an_unsettled_try_has_a_headline_too():
    assert judge(THROW_IN, Capture("d4", 2), "Ta1", seconds=0).facts == (Result(Ending.OUT_OF_TIME),)
    assert judge(THROW_IN, Kill("d4"), "Ta1").headline == headline_for(Result(Ending.NOT_SHUT_IN))


def test_a_free_stone_in_the_opening_is_not_called_doomed_but_a_cornered_one_is(monkeypatch):
    monkeypatch.setattr(Analysis, "doomed", property(lambda self: dict.fromkeys(self.position.stones, 0.9)))
    opening = Position.start(4).play("Ya1").play("Td4 Kg2")
    assert analysis_signs(analyse(opening, 10))["doomed"] == ()
    assert analysis_signs(analyse(replace(opening.play("Yf5"), to_move=2).play("Tb2"), 10))["doomed"] == ("a1",)
