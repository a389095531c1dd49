"""What a spare kernel imports while it waits for a page. Nothing here may read a user's data, which can change."""

import gc
from importlib import import_module

from blooms_learn import Lesson, atlas_page, demonstration_page, front_page, homework_page, load_puzzles, play_page
from blooms_learn import trainer_page as trainer_page

_PAGES = Lesson, atlas_page, demonstration_page, front_page, homework_page, play_page, trainer_page

import_module("blooms_learn.fronts.jupyter")
load_puzzles()
gc.freeze()  # all this stays, so no collection need look through it
