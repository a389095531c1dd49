"""The order in which a class's slow work is done. Jobs wait for files, so nothing here is timed."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from blooms_learn import BloomsError, Turn
from blooms_learn.hosting.live.workers import Workers
from tests.support.servers import PATIENCE, wait_until


def held(folder, name):
    (folder / f"{name} began").touch()
    with (folder / "order").open("a") as order:
        order.write(f"{name} ")
    wait_until((folder / "go").exists, "the test")
    return name


@pytest.fixture(scope="module")
def workers():
    yield (workers := Workers(cores=1))
    workers.close()


def test_one_pupils_flood_takes_one_worker_and_holds_nobody_up(workers, tmp_path):
    with ThreadPoolExecutor(6) as threads:
        flood = [threads.submit(workers.run, "eager", partial(held, tmp_path, 0))]
        wait_until((tmp_path / "0 began").exists, "the first job")
        for number in (1, 2, 3):
            flood.append(threads.submit(workers.run, "eager", partial(held, tmp_path, number)))
            wait_until(lambda number=number: len(workers._waiting) == number, "it to wait")
        assert threads.submit(workers.run, "another", os.getpid).result(PATIENCE) != os.getpid()
        assert (tmp_path / "order").read_text() == "0 "
        (tmp_path / "go").touch()
        assert [each.result(PATIENCE) for each in flood] == [0, 1, 2, 3]
    assert (tmp_path / "order").read_text() == "0 3 2 1 "


def test_a_refusal_comes_back_and_a_worker_that_dies_is_replaced(workers):
    with pytest.raises(BloomsError, match="zz"):
        workers.run("a pupil", partial(Turn.parse, "zz"))
    with pytest.raises(BloomsError, match="engine was stopped"):
        workers.run("a pupil", partial(os._exit, 1))
    assert workers.run("a pupil", partial(Turn.parse, "Yd4")) == Turn.parse("Yd4")
