"""What the lessons' words claim, in a form that the engine proves. They are here so that no learner sees the answers.

`at` gives the board of the step whose teaching or question has these words.
"""

from dataclasses import replace
from itertools import groupby, permutations
from statistics import mean

from blooms_learn import (
    Best,
    Bot,
    Capture,
    Kill,
    Live,
    Position,
    Save,
    Survive,
    Win,
    analyse,
    eye_status,
    living_stones,
    solve,
)
from blooms_learn.engine.coach.shape import ring, room_mask, ways_to_join
from blooms_learn.engine.life.living import eyes_of
from blooms_learn.features.lessons.experiments import results
from blooms_learn.features.lessons.script import steps_of
from blooms_learn.features.lessons.steps.life_questions import looked_up
from blooms_learn.rules.grid import grid
from blooms_learn.rules.words import counted

ROW_OF_THREE = [(0, 0), (1, 0), (2, 0)]
BY_LESSON = {}


def with_claims(lesson):
    def at(words):
        [step] = (step for step in steps_of(lesson) if words in f"{step.teaching} {step.question}")
        return step.position

    number = lesson._name[:2]
    BY_LESSON[int(number) if number.isdigit() else lesson._name](lesson, lesson.claim, at)
    return lesson


def of_lesson(number):
    return lambda claims: BY_LESSON.setdefault(number, claims)


def other_to_move(position):
    return replace(position, to_move=3 - position.to_move)


def always(position, goal, *facts):
    """That each of `facts` is true of the position after every turn that the step accepts."""
    return lambda: (turns := solve(position, goal)) and all(it(position.play(turn)) for turn in turns for it in facts)


def has(*stones):
    """Such as "Rc4", or "c4" for any colour."""
    return lambda after: all(any((c + s).endswith(stone) for s, c in after.stones.items()) for stone in stones)


def stones_of(position, colour):
    return sum(each == colour for each in position.stones.values())


def is_lost(space):
    return lambda after: solve(after, Capture(space))


def is_short(position, space):
    return 0 < len(position.liberties(space)) <= 2


def has_two_eyes(space):
    return lambda after: len(eyes_of(after, space)) == len(after.liberties(space)) == 2


def keeps(space, but=""):
    """The bloom cannot be captured at once, and those named in `but` have gone."""
    return lambda after: not is_lost(space)(after) and after.stones.keys().isdisjoint(but.split())


def traps(space, size, *stones):
    """The bloom of this size has been captured, or cannot be saved."""

    def holds(after):
        if not after.bloom(space):
            return after.score[0] >= size and has(*stones)(after)
        is_doomed = not solve(replace(after, target=99), Save(space))
        return len(after.bloom(space)) == size and is_doomed and has(*stones)(after)

    return holds


def standing(position, space):
    return looked_up(position, space)[0].standing


@of_lesson("i-know-go")
def from_go(lesson, claim, at):
    crowded, fenced, race = at("How many liberties"), at("dashed ring"), at("Win this turn")
    without_red = Position.parse(crowded.diagram().replace("R", "."))
    claim("red stones take liberties", holds=lambda: len(crowded.liberties("c2")) < len(without_red.liberties("c2")))
    claim("two liberties is atari", holds=lambda: len(at("one of each colour").liberties("c3")) == 2)
    claim("Take its way out first", holds=always(at("in two turns"), Capture("a1", turns=2), has("b2")))
    claim("teal stayed until yellow had played", holds=lambda: fenced.bloom("a1") and not fenced.liberties("a1"))
    claim("In Go, this group would be alive", holds=lambda: has_two_eyes("a2")(at("In Go")))
    three_eyes = at("Give your bloom three eyes").play("Ta2")
    claim("One turn cannot fill three eyes", three_eyes, cannot=Capture("b1", turns=2))
    claim("Your two stones can work far apart", holds=always(race, Win(), lambda it: {"a2", "g3"} <= it.stones.keys()))


@of_lesson(1)
def rules(lesson, claim, at):
    claim("It is a bloom all by itself", holds=lambda: at("A purple ring").bloom("e3") == ("e3",))
    claim("Two stones, so two points", holds=lambda: at("all at once").play("Ya3 Rb2").score == (2, 0))
    game = at("Your first game")
    claim("The first to capture five stones wins", holds=lambda: game.target == 5)
    claim("You have a head start", holds=lambda: analyse(game).chance > 0.8)
    claim("the yellow stone on the right is a different bloom", holds=lambda: len(at("side by side").bloom("c4")) == 1)
    claim("A black stone could not do that", holds=lambda: "c4" not in at("Joining").play("Kc3").bloom("c2"))
    five = at("only three blooms")
    claim("has five blooms", holds=lambda: len(five.blooms) == 5)
    joining = ["Ye2 Rb2"]
    claim(
        "Yellow joined yellow, and red joined red",
        holds=lambda: [str(turn) for turn in five.turns() if len(five.play(turn).blooms) == 3] == joining,
    )


@of_lesson(2)
def capture(lesson, claim, at):
    alone = [len(Position.start(3).play("Y" + space).liberties(space)) for space in ("c3", "a2", "a1")]
    claim("six liberties in the middle, four at the edge and three in a corner", holds=lambda: alone == [6, 4, 3])
    claim("Here, yellow has taken one", holds=lambda: len(at("Touch every liberty").liberties("a2")) == 3)
    fenced = at("that is fenced")
    claim("Part of its fence is teal", holds=lambda: not fenced.liberties("a3") and has("Ka3", "Tb4")(fenced))
    after = at("two stones with dashed").play("Ya2 Rb4")
    claim("Three teal stones and one black stone go", holds=lambda: after.score == (4, 0) and has("Kc5")(after))
    claim("you took both blooms", holds=always(at("Win with"), Win(), lambda after: after.score[0] == 10))
    usual = Position.start()
    claim("five spaces a side, and a target of 20", holds=lambda: (usual.size, usual.target) == (5, 20))
    red = at("Black plays").play("Ka1")
    claim("Red is fenced, so it goes", holds=lambda: "a2" not in red.stones and red.liberties("b1"))


@of_lesson(3)
def two_stones(lesson, claim, at):
    claim("Teal had two liberties", holds=lambda: len(at("A turn can be").liberties("a1")) == 2)
    claim("One turn cannot fill three liberties", at("Some tasks"), cannot=Capture("a1"))
    claim("A black stone there would only have filled one", at("out of danger"), cannot=Save("a2"), by="Kb3")
    claim("one stone made one big bloom", holds=always(at("When two blooms join"), Save("a2"), has("Ta3")))
    claim("Red has room to extend", holds=always(at("Can you save the marked red stone"), Save("c1"), has("Rc2")))
    attacked = at("To counter-attack")
    claim("There was no room to extend", attacked, cannot=Save("a2"), by="Ta1")
    claim("Capturing red made room", holds=always(attacked, Save("a2"), lambda after: not stones_of(after, "R")))
    claim("It stays until your opponent has played", holds=lambda: "a1" in at("Teal is in the corner").stones)
    claim("the black stone has room again", at("never capture your own"), can=Capture("b1"), by="Ka1")
    claim(
        "You captured both black stones",
        holds=always(at("marked red bloom"), Save("g1"), lambda after: not stones_of(after, "K")),
    )
    claim("Three stones, but only two liberties", holds=lambda: len(at("marked bloom in one").liberties("f1")) == 2)
    claim("Yellow extends away from the edge", holds=always(at("marked yellow bloom"), Save("a4"), has("Yc5")))


@of_lesson(4)
def capture_in_two(lesson, claim, at):
    corner = at("the corner stone")
    claim(
        "it could not reach three liberties",
        holds=always(corner, Capture("a1", turns=2), lambda after: not solve(after, Save("a1"))),
    )
    position, goal = at("Look after your yellow stone"), Capture("b1", turns=2)
    claim("it matters which colour goes where", position, can=goal, by="Yb2 Rc2")
    claim("it matters which colour goes where", position, cannot=goal, by="Rb2 Yc2")
    claim("It got yellow out of danger", holds=always(position, goal, lambda after: len(after.liberties("a1")) > 2))
    claim("There is no way out", at("Can you save"), cannot=Save("a1"))
    position, goal = at("The net"), Capture("a2", turns=2)
    sides = always(at("Can you catch"), Capture("c6", turns=2), has("b5", "c5"))
    claim("You blocked the open side, and left teal a dead end", holds=sides)
    claim("A stone right beside teal could be captured", position, cannot=goal, by="Yb2 Rb5")
    claim("A stone right beside teal could be captured", position.play("Yb2 Rb5"), can=Capture("b5"))
    claim(
        "One stone took a liberty, and the other made a net",
        holds=always(position, goal, lambda after: after.liberties("a2") == ("a1", "b5")),
    )
    position = at("The throw-in")
    claim("where teal wanted to join up", position, cannot=goal, by="Ya1 Rb2")
    claim(
        "Your throw-in blocked the space", holds=always(position, goal, lambda it: has("a3")(it) and is_lost("a3")(it))
    )
    claim("was a liberty of both", holds=always(at("either teal"), Capture("a2 a4", turns=2), has("a3")))
    claim("did not touch teal", holds=always(at("the marked teal stone"), Capture("e1", turns=2), has("d3")))
    claim(
        "joining its other stone gives it only two liberties",
        holds=always(at("marked black"), Capture("f5", turns=2), lambda it: len(it.play("Ke6").liberties("f5")) == 2),
    )
    claim(
        "Black was a throw-in",
        holds=always(at("marked red"), Capture("e1", turns=2), lambda it: has("Kf1")(it) and not it.liberties("f1")),
    )


@of_lesson(5)
def three_eyes(lesson, claim, at):
    two, three = at("the game of Go"), at("One more eye")
    claim("Those are teal's only liberties", holds=lambda: two.liberties("a2") == ("a1", "a3"))
    claim("One stone in an eye would just be captured", two.play("Ya1"), can=Capture("a1"), by="Ke3")
    claim("two stones fill two eyes", two, can=Capture("a2"), by="Ya1 Ra3")
    claim("just by playing somewhere else", three.play("Ya1 Ra3"), can=Capture(stones=2), by="Ke3")
    claim("More turns would not help", three, cannot=Capture("a2", turns=3))
    claim("With three eyes, your bloom can never be captured", holds=lambda: "a2" in living_stones(three, 2))
    claim("The two spaces at the bottom touch", holds=lambda: ("a1", "a2") in eyes_of(at("Counting eyes"), "b2"))
    claim(
        "Your stone joined the yellow wall, so it was not fenced",
        holds=always(
            at("False eyes"), Capture("a2", turns=2), lambda it: "d1" in it.bloom("c1") and it.liberties("c1")
        ),
    )
    claim("They are a different bloom, and could be captured", at("that is alive"), can=Capture("c5", turns=3))
    claim(
        "Each is alive because the other is",
        holds=always(at("Give both"), Live("c1 a1"), lambda after: {"a1", "c1"} <= living_stones(after, 2)),
    )
    claim("An enemy stone inside an eye does not spoil it", holds=lambda: "b1" in living_stones(at("is inside"), 2))
    claim("Two of the three spaces inside it touch", holds=lambda: ("a2", "b3") in eyes_of(at("Mixed"), "c1"))
    claim("Start with a stone in the bigger one", at("Can you capture teal"), can=Capture("b1", turns=2), by="Ya3")


@of_lesson(6)
def big_eyes(lesson, claim, at):
    claim("Going first would not have saved teal", holds=lambda: eye_status([ROW_OF_THREE]) == "dead")
    claim("The middle space cut the big eye in two", holds=always(at("Sometimes one space"), Live("b1"), has("Ta2")))
    star, long_eye = at("Touch the vital point"), at("Can you ever")
    claim("If teal gets there first, the bloom is alive", other_to_move(star), can=Live("b1"), by="Tb2")
    claim("You took the vital point first", holds=always(star, Capture("b1", turns=3), has("b2")))
    claim("Two spaces could split this eye", long_eye.play("Ya3"), can=Live("b1"), by="Ta2")
    claim("it can answer every attack", long_eye, cannot=Kill("b1"))
    claim("Teal has only two eyes", holds=lambda: standing(long_eye, "b1") == "alive")
    ignored = long_eye.play("Ya2").play("Kg1").play("Ya3").play("Kg2").play("Ya1").play("Kg3")
    claim("An owner who never answers loses the bloom", ignored, can=Capture("b1"))
    claim("no room to make more eyes", holds=lambda: standing(at("has no way out"), "b1") == "dead")
    claim("That is enough, if its owner keeps watch", holds=lambda: standing(at("two big eyes"), "b1") == "alive")
    claim("No stone can cut this eye into three", other_to_move(at("four spaces")), cannot=Live("c1"))
    claim("the middle of the longer eye makes three eyes", other_to_move(at("five spaces")), can=Live("b1"), by="Ta2")
    claim("No attack works without it", holds=always(at("no way to live"), Kill("a3"), has("b5")))
    claim("cut one big space into three", holds=always(at("safe for ever"), Survive("c1"), has("e1", "f1")))


@of_lesson(7)
def sacrifice(lesson, claim, at):
    one, three, choice = at("This yellow stone is yours"), at("These three"), at("Save the marked stone")
    turns = [len(position.liberties("d4")) / 2 for position in (one, one.play("Ta1").play("Yd5"), three)]
    claim("three turns. Two cost four, and three in a row cost five", holds=lambda: turns == [3, 4, 5])
    claim("Your big bloom has three liberties", holds=lambda: len(choice.liberties("b1")) == 3)
    claim(
        "Every way to save the lone stone loses the big bloom",
        holds=lambda: not set(solve(choice, Save("g1"))) & set(solve(choice, Save("b1", turns=2))),
    )
    both, fence, behind = at("Your three marked stones"), at("in danger too. What"), at("11 points behind")
    claim(
        "Five yellow stones were in danger too",
        holds=lambda: (len(both.bloom("d5")), is_short(both, "d5")) == (5, True),
    )
    claim("Capturing the black pair gives them room", holds=always(both, Best("a1"), keeps("d5", but="e5 f5")))
    claim("Before a rescue", both, can=Save("a1"), cannot=Save("d5"), by="Yd3 Rb1")
    claim("A stone on c4 blocks teal, and traps it", holds=always(fence, Best("c1"), traps("d1", 5, "c4"), keeps("c1")))
    claim("You are 11 points behind", holds=lambda: behind.score == (0, 11))
    claim("Thirteen stones at once", behind, can=Capture(stones=13, turns=2))
    claim("had them ahead even at eleven points down", holds=lambda: analyse(behind).chance > 0.6)
    early, late = at("Your opponent has 11 points"), at("has 14 points")
    claim("You can spare the marked stone", holds=always(early, Best("b1"), is_lost("b1")))
    claim("it has only two eyes left", holds=always(early, Best("b1"), traps("e4", 8), has_two_eyes("e4")))
    claim("that stone is the whole game", late.play("Yf1 Rd7"), can=Win())
    claim(
        "Yellow on e2 also takes a liberty from five teal stones, and red blocks the top row",
        holds=always(at("Your yellow stone is marked"), Best("d3"), traps("e3", 5, "Ye2"), keeps("d3")),
    )
    spared = at("Your lone stone at the top is marked")
    claim("not worth a rescue", holds=always(spared, Best("f5"), is_lost("f5")))
    claim("on a1, where it traps five black stones", holds=always(spared, Best("f5"), traps("b3", 5, "Ya1")))


@of_lesson(8)
def one_colour(lesson, claim, at):
    weak, goal, cornered = at("Your strong bloom"), Best("b2 a2"), at("Play three turns")
    claim("one of them must go", at("save both"), cannot=Save("e1 a3"))
    claim("Give up the weak stone", holds=always(weak, goal, is_lost("a2")))
    claim("Red does more on e3, where it shuts black in", holds=always(weak, goal, traps("d2", 6, "Re3")))
    claim("Yellow grows", holds=always(weak, goal, lambda after: len(after.bloom("b2")) > len(weak.bloom("b2"))))
    claim("Yellow spent its last stone on its own weak corner", cornered, can=Save("b4"), by="Yc6 Rb2")
    claim("That left you time to take the vital point", cornered.play("Yg2 Rb2"), cannot=Live("f1"))
    claim(
        "Yellow on e6 and red on e1 shut in six teal stones",
        holds=always(at("Your biggest bloom"), Best("e2 e5"), traps("f1", 6, "Ye6", "Re1")),
    )
    claim(
        "Red needs room on c3, and yellow does more against the teal bloom on the left",
        holds=always(at("A red bloom and a yellow"), Best("d3 d5"), has("Rc3"), keeps("d3"), traps("d2", 5)),
    )
    claim(
        "Seven teal stones had only two liberties. Capturing them saves it",
        holds=always(at("One yellow stone"), Best("e2"), keeps("e2", but="e3 e4 f2 f4 f5 g2 g3")),
    )


@of_lesson(9)
def doomed_stones(lesson, claim, at):
    theirs, crowded = at("Can you save"), at("does the black bloom have")
    claim("This teal stone is doomed", at("a dead end"), cannot=Save("a1"))
    claim("They are doomed, even though it is their owner's turn", theirs, cannot=Save("a1"))
    position = at("You are yellow and red. You could")
    claim("They can wait", holds=always(position, Best("a2"), lambda it: has("Ta2")(it) and not solve(it, Save("a2"))))
    claim("the four black stones on the left cannot", holds=always(position, Best("a2"), traps("d1", 4)))
    claim("the four black stones on the left cannot", position.play("Ya1 Ra4"), can=Save("d1", turns=2))
    later = position.play("Yb1 Rc2").play("Tf1 Kc4").play("Yg1 Rg2")
    claim("still there to be captured", holds=lambda: later.score[0] >= 12 and is_short(later, "a2"))
    claim("The two teal stones on the bottom row are doomed", other_to_move(crowded), cannot=Save("a2"))
    liberties = [len(position.liberties("b2")) for position in (crowded, crowded.play("Ya1"))]
    claim("black has more than before", holds=lambda: liberties[1] > liberties[0])
    claim("The capture did your opponent a favour", crowded, cannot=Capture("b2", turns=2), by="Ya1 Rc5")
    claim("left the doomed teal stones alone", holds=always(crowded, Capture("b2", turns=2), has("Ta2")))
    claim("the capture is worth a turn", holds=always(at("Short of room"), Save("b1"), lambda it: it.score[0] == 2))
    claim(
        "Your red stones beside them need the room",
        holds=always(at("Should you capture"), Best("f2"), keeps("e2", but="f2 f3 g2")),
    )
    claim(
        "Yellow on c6 and red on f1 leave the big black bloom only two liberties",
        holds=always(at("A teal stone is marked"), Best("d4"), traps("e5", 8, "Yc6", "Rf1")),
    )
    claim(
        "They help to fence five teal stones",
        holds=always(at("Your two yellow"), Best("c3"), traps("b2", 5), keeps("c3")),
    )


@of_lesson(10)
def in_the_way(lesson, claim, at):
    door, pair = at("Can you save both stones? Try"), at("Capture either stone")
    claim("Black has taken two of teal's three", holds=lambda: len(at("Nobody has attacked").liberties("a1")) == 1)
    claim("Either stone could escape through b3", door, can=Save("a2"), by="Tb3")
    claim("Either stone could escape through b3", door, can=Save("a3"), by="Kb3")
    claim("But then it blocks the other", door, cannot=Save("a2 a3"))
    claim("push them together", pair, can=Capture("e1 f1", turns=2), by="Yd2 Rf2")
    claim("Two attacks on one colour are too much for one stone", at("Two teal stones"), cannot=Save("a1 a4"))
    claim("without even touching it", holds=lambda: len(at("Yellow contains").liberties("a2")) == 5)
    fight, outside = at("Capture either marked bloom"), at("From the outside")
    claim("gives both stones a useful job", fight.play("Yc3 Re3"), can=Save("a1 a4 g1"), by="Tb3 Kg3")
    claim("your red pair stands between it and the open board", holds=lambda: "e1" in fight.neighbours("f1"))
    claim(
        "You took the outer liberties, and pushed black against teal",
        holds=always(outside, Capture("d3", turns=2), lambda it: "c4" in {*it.liberties("d3")} & {*it.liberties("b4")}),
    )
    mixed = at("A black bloom and a teal one")
    claim("the liberty that they share", holds=lambda: {*mixed.liberties("d2")} & {*mixed.liberties("c4")} == {"d4"})
    claim("Black wanted d4 to get out", holds=always(mixed, Best("d2 c4"), traps("d2", 4, "Rd4", "Yd1")))
    claim("First trap the four teal stones", holds=always(at("A black pair"), Best("d2"), traps("f3", 4), has("Kd2")))


@of_lesson(11)
def whole_game(lesson, claim, at):
    position, finish = at("Save the marked red"), at("Win the game in two turns")
    firsts = {}
    for turn in steps_of(lesson)[0].line.turns:
        firsts = dict(turn.stones) | firsts
    claim("Each colour starts one space in from the edge", holds=lambda: {ring(4, at) for at in firsts.values()} == {2})
    claim("near the edge but not on it", holds=lambda: beats("early stones", "Ring 2", "The edge"))
    claim(
        "A counter-attack saves them, and scores two", holds=always(position, Save("d5"), lambda it: it.score[0] == 2)
    )
    claim("The rescue took both", holds=lambda: {len(turn.stones) for turn in solve(position, Save("d5"))} == {2})
    claim("You gave up the red pair", position, cannot=Save("d5"), by="Yc1 Ra2")
    claim("You have 7 points, so you need 8 more", holds=lambda: finish.score[0] == 7)
    claim("Red on a4 was the key", holds=always(finish, Win(turns=2), has("Ra4")))
    claim("Nothing can stop your opponent", finish, can=Win(turns=2), by="Ye2 Ra4")
    claim(
        "Eight teal stones had only two liberties, and capturing them gives it room",
        holds=always(at("Your red pair is marked"), Best("f1"), keeps("f1", but="d7 e6 f3 f4 f5 g1 g2 g3")),
    )
    claim(
        "Yellow on d3 and red on c4 trap five teal stones",
        holds=always(at("Your red stone in the corner"), Best("a4"), traps("b1", 5, "Yd3", "Rc4"), is_lost("a4")),
    )
    targets = [Position.start(size).target for size in (4, 5, 6, 8, 10)]
    claim("have targets of 25, 40 and 50. On side 4, we use 15", holds=lambda: targets == [15, 20, 25, 40, 50])


def beats(experiment, better, worse, sides=(4, 5)):
    return all(results(experiment, side)[better].is_clearly_above(results(experiment, side)[worse]) for side in sides)


def are_level(experiment, side, *kinds):
    found = results(experiment, side)
    return all(found[first].share - found[second].share < 0.035 for first, second in permutations(kinds, 2))


def yardstick(step):
    low, high = (counted(round(points_a_turn(step, level)), "point") for level in (1, 3))
    return f"level 1 loses about {low} a turn, and level 3 about {high.split()[0]}."


def points_a_turn(step, level):
    guesses = ((it, Bot(level, seed).choose(it)) for it in step.positions_asked[1:] for seed in range(4))
    return mean(round(analyse(position).points_lost(turn)) for position, turn in guesses)


@of_lesson(12)
def opening(lesson, claim, at):
    inner, steps = ("Ring 2", "Ring 3", "The centre"), steps_of(lesson)
    others = ("The edge", *inner[1:])
    claim("On side 4, start on ring 2", holds=lambda: all(beats("first stone", "Ring 2", it, [4]) for it in others))
    claim("ring 2, ring 3 and the centre did about as well", holds=lambda: are_level("first stone", 5, *inner))
    claim("On both, the edge did worst", holds=lambda: all(beats("first stone", it, "The edge") for it in inner))
    claim("Start your colours well apart", holds=lambda: beats("two colours", "Further apart", "Touching"))
    close = ("Touching", "One space between")
    claim("Keep one colour together", holds=lambda: all(beats("one colour", it, "Further apart", [4]) for it in close))
    claim(
        "One space between did about as well", holds=lambda: all(are_level("one colour", it, *close) for it in (4, 5))
    )
    small, standard = (results("one colour", side) for side in (4, 5))
    gaps = [it["Touching"].share - it["Further apart"].share for it in (small, standard)]
    claim("On the standard board, this matters less", holds=lambda: 0 < gaps[1] < gaps[0] / 2)
    cut = next(step for step in steps if "No gap is safe" in step.teaching)
    claim("had two ways to join", holds=lambda: len(ways_to_join(cut.previous, "c3")) == 2)
    claim("fills both at once", holds=lambda: not ways_to_join(cut.position, "c3"))
    ways = ("One way to join", "Two ways to join")
    claim("two ways to join did about as well as one", holds=lambda: all(are_level("gaps", it, *ways) for it in (4, 5)))
    claim("Grow in chains", holds=lambda: beats("clumps", "Chain", "Clump"))
    shapes = [yellow_on(spaces) for spaces in ("e4 e5 e6", "e4 e5 f5", "e4 e5 f4")]
    liberties = [len(shape.liberties("e5")) for shape in shapes]
    claim("a chain of three has ten liberties, and a clump has nine", holds=lambda: liberties == [10, 10, 9])
    room = next(step for step in steps if "The circles" in step.question)
    claim("The circles are room", holds=lambda: grid(4).mask(room.signs["marks"]) == room_mask(room.position, 1))
    claim("won more often than stones that took none", holds=lambda: beats("room", "Takes room", "Takes no room"))
    walls = [len(Position.start(4).neighbours(space)) for space in ("d4", "a2", "a1")]
    claim("six stones in the middle, four on the edge, and three in a corner", holds=lambda: walls == [6, 4, 3])
    behind = {"a1", "a2", "a3", "a4"}
    claim("touches every edge space behind it", holds=lambda: behind <= {*yellow_on("b2 b3 b4").liberties("b3")})
    claim(
        "most eyes of living blooms touched the edge",
        holds=lambda: all(results("eyes", side)["On the edge"].interval[0] > 0.5 for side in (4, 5)),
    )
    first, second, third = games = steps[-3:]
    claim("Red started on ring 2, and yellow far from it", holds=lambda: has("Rb3", "Yd6")(first.line.positions[3]))
    claim("Teal grew as a chain through the centre", holds=lambda: len(second.line.positions[7].bloom("d4")) == 4)
    big = [third.line.position.stones[bloom[0]] for bloom in third.line.position.blooms if len(bloom) > 10]
    claim("Your colours grew two big blooms", holds=lambda: big.count("Y") == big.count("R") == 1)
    for step in games:
        claim(step.then, holds=lambda step=step: yardstick(step) in step.then)


def yellow_on(spaces):
    rows = groupby(Position.start(5).spaces, key=lambda space: space[0])
    lines = ["".join("Y" if space in spaces.split() else "." for space in row) for _, row in rows]
    return Position.parse("/".join(reversed(lines)), to_move=2)
