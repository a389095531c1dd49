"""An analysis of every legal turn, which searches on wherever a grade is in doubt. It takes some seconds."""

from dataclasses import replace

from blooms_learn.engine.player.analysis import TURNS_RATED, Analysis, analysed, usual_lines, with_ratings
from blooms_learn.engine.player.judgement import Look, glances
from blooms_learn.engine.player.prepared import Ratings
from blooms_learn.engine.player.rating import rated_afresh, rated_by, standing
from blooms_learn.engine.player.search import Search
from blooms_learn.engine.player.state import State
from blooms_learn.engine.player.tactics import forced_win
from blooms_learn.engine.solver.goals import Best
from blooms_learn.errors import BloomsError
from blooms_learn.rules.position import Position
from blooms_learn.rules.symmetry import standard_view
from blooms_learn.rules.turn import Turn

_PLAINLY_BAD = 0.42  # a cost at a glance
_MOST_CONTENDERS = 64

# So many lines for each turn whose cost is so near to the most that is accepted, and for so many of the best.
_ROUNDS = ((80, 1.0, 0), (400, 0.14, TURNS_RATED), (1600, 0.08, 2))

_BREADTH = 28
_BROAD_ROUNDS = ((_BREADTH + TURNS_RATED, 80), (8, 300), (2, 800), (2, 800))  # so many of the best get so many lines


def thorough_analysis(position: Position) -> Analysis:
    """A turn that is plainly bad at a glance gets no rating, since a glance can give that again at once.

    Refused where good turns do not stand out, so that most would need a search.
    """
    standard = standard_view(position).position(position)
    if forced_win(standard):
        raise BloomsError("the mover has a win within two turns, which needs no estimate")
    first = first_look(standard)
    looks, searches = _glances_at_every_turn(standard), _searches_of_the_favourites(first)
    best = first.chance
    while True:
        new = [turn for turn in looks if turn not in searches and best - (1 - looks[turn].chance) < _PLAINLY_BAD]
        if len(searches) + len(new) > _MOST_CONTENDERS:
            raise BloomsError("too many turns are nearly as good as the best")
        searches |= {turn: _search_after(standard, turn) for turn in new}
        if not (_search_on(searches) or new):
            return with_ratings(position, _ratings(standard, searches))
        best = 1 - searches[_best_first(searches)[0]].root.chance


def broad_analysis(position: Position) -> Analysis:
    """For scoring any turn in points, where many may be good. Those that are best at a glance get a search."""
    standard = standard_view(position).position(position)
    if win := forced_win(standard):
        turn = _seen(standard, win)
        return with_ratings(position, {turn: rated_afresh(standard, turn, 0)})
    looks, searches = _glances_at_every_turn(standard), _searches_of_the_favourites(first_look(standard))
    for turn in sorted(looks, key=lambda turn: looks[turn].lead)[:_BREADTH]:
        searches.setdefault(turn, _search_after(standard, turn))
    for leaders, lines in _BROAD_ROUNDS:
        for search in map(searches.__getitem__, _best_first(searches)[:leaders]):
            if search.root.steps:
                search.explore(lines - search.root.visits)
    return with_ratings(position, _ratings(standard, searches))


def first_look(position: Position) -> Analysis:
    """Where a thorough analysis starts."""
    return analysed(position, usual_lines(position) // 2, float)


def _seen(standard: Position, turn: Turn) -> Turn:
    """Of the turns that a symmetry of the position makes alike, the one that is rated."""
    return standard_view(standard, turn).turn(turn, standard.size)


def _glances_at_every_turn(standard: Position) -> dict[Turn, Look]:
    turns = sorted({_seen(standard, turn) for turn in standard.turns()})
    return dict(zip(turns, glances([standard.play(turn) for turn in turns]), strict=True))


def _searches_of_the_favourites(first: Analysis) -> dict[Turn, Search]:
    favourites = (_seen(first.position, it.turn) for it in first.turns)
    return {turn: _search_after(first.position, turn) for turn in favourites}


def _ratings(standard: Position, searches: dict[Turn, Search]) -> Ratings:
    ratings = (rated_by(searches[turn], searches[turn].root, standard, turn) for turn in _best_first(searches))
    rounded = (replace(it, chance=round(it.chance, 3), lead=round(it.lead, 1)) for it in ratings)
    return {it.turn: it for it in sorted(rounded, key=lambda it: -it.chance)}


def _search_after(position: Position, turn: Turn) -> Search:
    search = Search(State.of(after := position.play(turn)))
    if forced_win(after):
        search.root.chance, search.root.steps = 1.0, []
    return search


def _search_on(searches: dict[Turn, Search]) -> bool:
    """Whether any turn needed more lines. A longer search may change which is best, and so which are in doubt."""
    has_searched = False
    for lines, doubt, leaders in _ROUNDS:
        roots = [searches[turn] for turn in _best_first(searches)]
        costs = [search.root.chance - roots[0].root.chance for search in roots]
        for place, (search, cost) in enumerate(zip(roots, costs, strict=True)):
            is_wanted = place < leaders or abs(cost - Best().most_cost) < doubt
            if is_wanted and search.root.steps and search.root.visits < lines:
                search.explore(lines - search.root.visits)
                has_searched = True
    return has_searched


def _best_first(searches: dict[Turn, Search]) -> list[Turn]:
    return sorted(searches, key=lambda turn: standing(searches[turn].root))
