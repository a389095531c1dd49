from contextlib import suppress

from blooms_learn import Undecided, host
from blooms_learn.engine.budget import Allowance


def seconds_taken(needs, monkeypatch, stop_at=None):
    """By each of the searches that need so many seconds, on a made-up clock; None for one that is not settled."""
    clock, allowance, taken = [0.0], Allowance(10), []
    monkeypatch.setattr(host, "seconds", lambda: clock[0])
    for number, need in enumerate(needs):
        if number == stop_at:
            allowance.stop()
        began = clock[0]
        taken.append(None)
        with suppress(Undecided), allowance.search() as budget:
            while clock[0] - began < need:
                budget.spend(100)
                clock[0] += 1 / 128
            taken[-1] = need
    return taken, clock[0]


def test_a_hundred_searches_that_cannot_be_settled_share_one_allowance(monkeypatch):
    taken, in_all = seconds_taken([1000] * 100 + [0.125], monkeypatch)
    assert (taken, 60 < in_all < 90) == ([None] * 100 + [0.125], True)


def test_slow_searches_that_succeed_are_limited_too_but_quick_ones_never(monkeypatch):
    assert seconds_taken([4] * 1000, monkeypatch)[1] < 110
    assert seconds_taken([0.125] * 1000 + [9], monkeypatch)[0][-1] == 9


def test_a_stop_leaves_the_rest_unsettled(monkeypatch):
    assert seconds_taken([1, 1, 1], monkeypatch, stop_at=1) == ([1, None, None], 1)
