from blooms_learn.features.demonstration.shelf import Shelf
from blooms_learn.files.disk import write_whole
from tests.support.cases import SAMPLES


def test_a_demonstration_of_which_only_the_spare_copy_is_left_can_be_brought_back(data_folder):
    write_whole(data_folder / "demonstrations/0123abcd.spare", (SAMPLES / "demonstration-1.toml").read_bytes())
    shelf = Shelf(data_folder)
    assert (list(shelf.removed()), shelf.latest()) == (["0123abcd"], None)
    shelf.bring_back("0123abcd")
    assert shelf.open("0123abcd").slides
    assert (Shelf(data_folder).removed(), shelf.latest()) == ({}, "0123abcd")
