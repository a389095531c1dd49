from itertools import islice

from blooms_learn import Position, eye_status
from blooms_learn.engine.life.sealed import sealed_blooms
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import empty_mask, stone_masks
from tests.engine.player.composed import shut_in_blooms


def sealed_in(position):
    return list(sealed_blooms(grid(position.size), stone_masks(position), empty_mask(position)))


def test_a_shut_in_wall_has_its_known_status_and_a_vital_point_settles_it():
    board, settled = grid(6), 0
    for position, stone, falls in islice(shut_in_blooms(1, 6), 60):
        [sealed] = (each for each in sealed_in(position) if stone in board.names(each.wall))
        assert falls == (sealed.status == "dead" or (sealed.status, position.to_move) == ("unsettled", 2))
        assert bool(sealed.vital_points) == (sealed.status == "unsettled")
        inside = board.flood(board.around(sealed.wall) & empty_mask(position), empty_mask(position))
        if sealed.vital_points and not sealed.vital_points & ~board.around(sealed.wall):
            eyes = [[board.axial[at] for at in board.names(eye)] for eye in board.groups(inside ^ sealed.vital_points)]
            settled += 1
            assert eye_status(eyes) == "alive"
    assert settled > 10


def test_a_way_out_or_a_stone_of_another_colour_beside_an_eye_leaves_it_to_the_search():
    shut, way_out, other_colour = (
        Position.parse(f"{top}/YYYYY/TTTYYY/..TTTT{last}/....../.RR../....")
        for top, last in ((".Y.Y", "T"), (".Y.Y", "."), (".Y.R", "T"))
    )
    assert [each.status for each in sealed_in(shut)] == ["dead"]
    assert sealed_in(way_out) == sealed_in(other_colour) == []
