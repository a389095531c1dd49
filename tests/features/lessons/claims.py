"""What the lessons' words claim, in a form that the engine proves. They are here so that no learner sees the answers.

`at` gives the board of the step whose question has these words.
"""

from dataclasses import replace

from blooms_learn import (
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
from blooms_learn.engine.player.matches import played_out
from blooms_learn.features.lessons.script import steps_of

ROW_OF_THREE = [(0, 0), (1, 0), (2, 0)]
BY_LESSON = {}


def with_claims(lesson):
    def at(words):
        [step] = (step for step in steps_of(lesson) if words in step.question)
        return step.position

    BY_LESSON[int(lesson._name[:2])](lesson, lesson.claim, at)
    return lesson


def of_lesson(number):
    return lambda claims: BY_LESSON.setdefault(number, claims)


def other_to_move(position):
    return replace(position, to_move=3 - position.to_move)


def best_turn(position):
    return str(analyse(position).turns[0].turn)


@of_lesson(1)
def rules(lesson, claim, at):
    claim("has five blooms", holds=lambda: len(at("only three blooms").blooms) == 5)


@of_lesson(2)
def capture(lesson, claim, at):
    alone = [len(Position.start(3).play("Y" + space).liberties(space)) for space in ("c3", "a2", "a1")]
    claim("six liberties. At the edge it has four, and in a corner only three", holds=lambda: alone == [6, 4, 3])
    claim("a target of 20", holds=lambda: Position.start().target == 20)


@of_lesson(3)
def two_stones(lesson, claim, at):
    claim("One turn cannot fill three liberties", at("Can you still capture"), cannot=Capture("a1"))
    claim("Your other colour is no help here", at("out of danger"), cannot=Save("a2"), by="Kb3")
    claim("Extending will not do", at("Extending will not do"), cannot=Save("a2"), by="Ta1")
    claim("it stays on the board for now", holds=lambda: "a1" in at("plays far away").stones)
    claim("your stone has room again", at("The same corner"), can=Capture("b1"), by="Ka1")


@of_lesson(4)
def capture_in_two(lesson, claim, at):
    claim("A bloom with three liberties is safe for one turn", at("the corner stone"), cannot=Capture("a1"))
    position, goal = at("Look after your yellow stone"), Capture("b1", turns=2)
    claim("it matters which colour goes where", position, can=goal, by="Yb2 Rc2")
    claim("it matters which colour goes where", position, cannot=goal, by="Rb2 Yc2")
    claim("There was no way out", at("Can you save"), cannot=Save("a1"))
    position, goal = at("yellow and red again"), Capture("a2", turns=2)
    claim("a stone placed right beside the bloom would be captured", position, cannot=goal, by="Yb2 Rb5")
    claim("a stone placed right beside the bloom would be captured", position.play("Yb2 Rb5"), can=Capture("b5"))
    claim("take one liberty, and use your other stone as a net", position, can=goal, by="Yb2 Rc6")
    position = at("Capture the marked stone in two turns")
    claim("about to join the other teal stones", position, cannot=goal, by="Ya1 Rb2")
    claim("even though that costs you a stone", position, can=goal, by="Ya3 Rb2")
    claim("a space that is a liberty of both", at("either of the teal"), can=Capture("a2 a4", turns=2), by="Ya3 Rb2")


@of_lesson(5)
def three_eyes(lesson, claim, at):
    two, three = at("two-eyed bloom"), at("Can you capture this bloom")
    claim("is captured after teal's next turn", two.play("Ya1"), can=Capture("a1"), by="Ke3")
    claim("Two stones fill two eyes", two, can=Capture("a2"), by="Ya1 Ra3")
    claim("just by playing somewhere else", three.play("Ya1 Ra3"), can=Capture(stones=2), by="Ke3")
    claim("More turns would not help", three, cannot=Capture("a2", turns=3))
    claim("three eyes can never be captured", holds=lambda: "a2" in living_stones(three, 2))
    claim("without being fenced", holds=lambda: at("This is not three eyes").play("Yc1").liberties("c1"))
    shared = at("Give both").play("Kb4")
    claim("each is alive because the other is", holds=lambda: {"a1", "c1"} <= living_stones(shared, 2))
    claim("An enemy stone inside an eye does not spoil it", holds=lambda: "b1" in living_stones(at("is inside"), 2))


@of_lesson(6)
def big_eyes(lesson, claim, at):
    claim("one turn cannot capture the bloom", at("Capture the teal bloom in two turns"), cannot=Capture("b1"))
    claim("Going first would not have saved teal", holds=lambda: eye_status([ROW_OF_THREE]) == "dead")
    star, long_eye = at("Touch the vital point"), at("Try any attack")
    claim("If teal goes first here, the bloom lives", other_to_move(star), can=Live("b1"), by="Tb2")
    claim("If yellow and red go first, it falls", star, can=Capture("b1", turns=3), by="Yb2")
    claim("Notice that the best space for the owner", star, cannot=Capture("b1", turns=3), by="Ya1 Rb3")
    claim("If the attacker takes one, the owner takes the other", long_eye.play("Ya3"), can=Live("b1"), by="Ta2")
    claim("No attack works", long_eye, cannot=Kill("b1"))
    claim("this bloom lives if defended", holds=lambda: eye_status([[(0, 0)], [*ROW_OF_THREE, (3, 0)]]) == "alive")
    claim("The first stones inside threaten nothing", long_eye.play("Ya2 Ra3"), can=Survive("b1"), by="Kg1")
    ignored = long_eye.play("Ya2").play("Kg1").play("Ya3").play("Kg2").play("Ya1").play("Kg3")
    claim("an owner who never answers loses the bloom", ignored, can=Capture("b1"))


@of_lesson(7)
def sacrifice(lesson, claim, at):
    one, three, choice = at("This stone is yours"), at("these three stones"), at("Save the marked stone")
    turns = [len(position.liberties("d4")) / 2 for position in (one, one.play("Ta1").play("Yd5"), three)]
    claim(
        "one stone costs your opponent three turns, two stones cost four, and three in a row cost five",
        holds=lambda: turns == [3, 4, 5],
    )
    claim("Your big bloom is not, as it has three liberties", holds=lambda: len(choice.liberties("b1")) == 3)
    claim(
        "Every way of saving the lone stone ends like that",
        holds=lambda: not set(solve(choice, Save("g1"))) & set(solve(choice, Save("b1", turns=2))),
    )
    corner, pair, behind = at("Your marked stone is in danger"), at("Two of your stones"), at("It is 11 points to 0")
    claim("joins your middle stone to your bottom pair", holds=lambda: "b3" in corner.play("Rc4").bloom("d4"))
    claim("Red is needed on c4", holds=lambda: "Rc4" in best_turn(corner))
    claim("A stone on a3 rescues them", pair, can=Save("a1"), by="Ye3 Ra3")
    claim("takes one of black's three liberties", holds=lambda: set(pair.liberties("b2")) == {"a3", "b1", "e3"})
    claim("It is 11 points to 0", holds=lambda: behind.score == (0, 11))
    claim("That is thirteen stones at once", behind, can=Capture(stones=13, turns=2))
    game = played_out(Position.start(5), Bot(4, 81))
    claim("yellow and red went on to win the game", holds=lambda: behind in game.positions and game.winner == 1)
    claim("they were ahead even when they were eleven points down", holds=lambda: analyse(behind).chance > 0.6)
    early, late = at("It is 4 points each"), at("Now you have 11 points")
    claim("the very same stones", holds=lambda: early.stones == late.stones)
    claim("that stone is the whole game", late.play("Ya2 Rg1"), can=Win())


@of_lesson(8)
def one_colour(lesson, claim, at):
    cornered, position = at("Your strong bloom"), at("Your biggest bloom")
    claim("One of them had to go", at("save both"), cannot=Save("e1 a3"))
    claim("A yellow stone on c6 would rescue the corner", cornered, can=Save("b4"), by="Yc6 Rb2")
    claim("stop your opponent from making a living bloom", cornered.play("Yg2 Rb2"), cannot=Live("f1"))
    claim("The red bloom has only two liberties", holds=lambda: len(position.liberties("c2")) == 2)
    claim("one stone on e5 joins it to the yellow pair", holds=lambda: "f3" in position.play("Ye5").bloom("e6"))


@of_lesson(9)
def doomed_stones(lesson, claim, at):
    theirs, crowded = at("Can you save"), at("does the black bloom have")
    claim("They are doomed, even though it was their owner's turn", theirs, cannot=Save("a1"))
    claim("like money in the bank", other_to_move(theirs).play("Yd2 Rf4"), cannot=Save("a1"))
    claim("the two teal stones on the bottom row are doomed", other_to_move(crowded), cannot=Save("a2"))
    liberties = [len(position.liberties("b2")) for position in (crowded, crowded.play("Ya1"))]
    claim("black has more than before", holds=lambda: liberties[1] > liberties[0])
    claim("The capture has done your opponent a favour", crowded, cannot=Capture("b2", turns=2), by="Ya1 Rc5")
    claim("one of your own blooms needs the room", at("Give it some room"), cannot=Save("b1"), by="Yb4")
    position = at("You can capture the marked stone.")
    claim("Capturing on f4 is right here", holds=lambda: "Yf4" in best_turn(position))
    claim("to join two of its blooms", holds=lambda: "g3" in other_to_move(position).play("Tf4").bloom("f5"))


@of_lesson(10)
def in_the_way(lesson, claim, at):
    door, pair = at("Can you save both stones? Try"), at("Capture either stone")
    claim("Either stone could escape through b3", door, can=Save("a2"), by="Tb3")
    claim("Either stone could escape through b3", door, can=Save("a3"), by="Kb3")
    claim("but then it blocks the other", door, cannot=Save("a2 a3"))
    claim("attack from the outside, and push them together", pair, can=Capture("e1 f1", turns=2), by="Yd2 Rf2")
    claim("Two attacks on one colour are too much for one stone", at("The same attack"), cannot=Save("a1 a4"))
    fight, position = at("A teal bloom and a black one"), at("Again a black bloom")
    claim(
        "gives each of your opponent's stones a useful job", fight.play("Yc3 Re3"), can=Save("a1 a4 g1"), by="Tb3 Kg3"
    )
    claim("go after teal with both stones", holds=lambda: best_turn(fight) == "Yc4 Rc3")
    claim("Yellow on b4 presses black", holds=lambda: best_turn(position) == "Yb4 Rg7")
    claim("red on g7 joins two of your red blooms", holds=lambda: "h6" in position.play("Rg7").bloom("f8"))


@of_lesson(11)
def whole_game(lesson, claim, at):
    position, finish = at("Find a way to save"), at("Win the game in two turns")
    claim("from the first stone to the last", finish, can=Win(turns=2))
    claim("they can be saved, by a counter-attack", position, can=Save("d5"), by="Yd7 Rb5")
    claim("that even scores two points", holds=lambda: position.play("Yd7 Rb5").score == (2, 0))
    claim("the rescue does not last", holds=lambda: analyse(position.play("Yd7 Rb5")).doomed["d5"] > 0.75)
    claim("gave the red stones up", position, cannot=Save("d5"), by="Yc1 Ra2")
    claim("You have 7 points, so you need 8 more", holds=lambda: finish.score[0] == 7)
    claim("nothing can stop your opponent", finish, can=Win(turns=2), by="Ye2 Ra4")
    targets = [Position.start(size).target for size in (4, 5, 6, 8, 10)]
    claim("The rulebook's target", holds=lambda: targets == [15, 20, 25, 40, 50])
