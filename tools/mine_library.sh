#!/bin/bash
# How the library in puzzles/ is mined, in order, into an empty folder. Run it from the top of the clone.
# Which puzzles are found depends on the opponent's weights and the solver's count of work: those of commit 44da5eb
# find exactly the files at the top of puzzles/.
set -e

one="python3 run.py mine -o puzzles/captures-in-one.toml --seed 1 --turns 1"
$one --count 70 --goal capture
$one --count 20 --goal count
$one --count 24 --goal capture count --theme two-eyes --size 4 5

two="python3 run.py mine -o puzzles/captures-in-two.toml --seed 1 --turns 2 --goal capture"
$two --count 120 --size 4
$two --count 200 --size 5
$two --count 130 --size 6
$two --count 90 --difficulty 2
$two --count 50 --difficulty 4 5 --size 5 6
$two --count 14 --theme net --size 4 5
$two --count 25 --theme throw-in --size 4 5
$two --count 20 --theme double-attack --size 4 5
$two --count 20 --theme double-attack --size 4 5 --goal count

python3 run.py mine -o puzzles/captures-in-three.toml --seed 1 --turns 3 --count 35 --goal capture --size 4 5

saves="python3 run.py mine -o puzzles/saves.toml --seed 1 --goal save --turns 1"
$saves --count 45
$saves --count 15 --theme escape --key-stone --size 4 5
$saves --count 15 --theme join --key-stone --size 4 5
$saves --count 12 --turns 2 --size 4

life="python3 run.py mine -o puzzles/life.toml --seed 1 --goal live --turns 1 --size 4 5"
$life --count 24 --theme vital-point --key-stone
$life --count 12 --difficulty 1 --key-stone
$life --count 25
$life --count 12 --turns 2 --size 4

wins="python3 run.py mine -o puzzles/wins.toml --seed 2 --goal win --turns 2"
$wins --count 25 --turns 1
$wins --count 30
$wins --count 20 --theme zugzwang --size 4 --seed 1
$wins --count 14 --theme one-stone --size 4 --seed 1

# puzzles/composed/ comes from commands like these, which take a few minutes each. Ladders and stones inside eyes are
# far slower to find.
python3 run.py mine --compose -o puzzles/composed/captures-in-two.toml --goal capture --turns 2 --theme net --count 440
python3 run.py mine --compose -o puzzles/composed/kills.toml --goal kill --turns 1 --size 4 5 --count 150

# These find puzzles like those in the two files, but slowly: a surprising capture in three takes about 15 seconds.
# Most of those were proposed by a compiled copy of the search, which is not kept. It changed a composed shape stone by
# stone while its answer moved outwards; the miner's own stages then proved, stripped and tagged each one.
python3 run.py mine --compose -o puzzles/composed/surprising.toml --goal capture --turns 2 3 --size 4 5 --surprising
python3 run.py mine --compose -o puzzles/composed/captures-in-three.toml --goal capture --turns 3 --size 4 5

# This makes puzzles/stripped.toml, and lists the cluttered boards that it replaces.
python -m tools.strip_easy_puzzles

# puzzles/judgement/ has a file for each dilemma. `python -m tools.prepare_judgement` mines those, since it also keeps
# the ratings that it works out on the way.
