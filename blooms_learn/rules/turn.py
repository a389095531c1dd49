"""A turn, and its notation."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from blooms_learn.errors import BloomsError, list_of, quoted
from blooms_learn.language import ENGLISH, Language, reader, tr
from blooms_learn.language.messages import FORM
from blooms_learn.rules.colours import COLOUR_NAMES, COLOURS, PLAYER_COLOURS, checked_player, owner
from blooms_learn.rules.words import listed

_LONGEST_TEXT = 200
_PAIRS = 'colours and spaces, such as [("T", "e3"), ("K", "c4")]; for text, use Turn.parse'
COLOUR_WORDS = (
    {name: colour for colour, name in COLOUR_NAMES.items()}
    | {colour.lower(): colour for colour in COLOURS}
    | {"b": "K"}
)
DASHES = r"\-\u2010-\u2015\u2212"  # for use in a character class
STONE = rf"({'|'.join(COLOUR_WORDS)}|1|2)(?:\s++(?:at|on)\s++|[\s:{DASHES}]*+)([a-z][0-9]++)"

_NOT_A_TURN = tr("{text} is not a turn: write one like Ye5 or Te3 Kc4")
_ON_A_SPACE = tr("{colour} {space}")
_SPACE = re.compile(r"[a-z][0-9]+")
_STONE = re.compile(STONE)
_BETWEEN_STONES = re.compile(rf"(?:[\s,;+&.{DASHES}]|\band\b)*")


@dataclass(frozen=True, slots=True, order=True, init=False, repr=False)
class Turn:
    """One stone, or two of different colours: `Turn.parse("Te3 Kc4")` or `Turn([("T", "e3"), ("K", "c4")])`.

    `stones` holds (colour, space) pairs in the order Y R T K.
    """

    stones: tuple[tuple[str, str], ...]

    def __init__(self, stones: Iterable[tuple[str, str]]) -> None:
        object.__setattr__(self, "stones", _checked(list_of(stones, _PAIRS)))

    @staticmethod
    def parse(text: str, player: int | None = None) -> "Turn":
        """Read `Te3 Kc4`, `black c4, teal e3` or, given the `player`, Abstract Play's `1e3,2c4`."""
        return _read(text, player, ENGLISH)

    @property
    def player(self) -> int:
        """Whose colours these are."""
        return owner(self.stones[0][0])

    @property
    def spaces(self) -> tuple[str, ...]:
        """Where the stones go."""
        return tuple(space for _, space in self.stones)

    def __str__(self) -> str:
        return " ".join(colour + space for colour, space in self.stones)

    def __repr__(self) -> str:
        return f"Turn.parse({str(self)!r})"


def typed_turn(text: str, player: int) -> Turn:
    """As `Turn.parse`, but it may be in the reader's words too. Not for a file, which must open in any language."""
    return _read(text, player, reader())


def trusted_turn(*stones: tuple[str, str]) -> Turn:
    """A turn from stones that are known to be legal together and in order."""
    turn = object.__new__(Turn)
    object.__setattr__(turn, "stones", stones)
    return turn


def stones_by_space(stones: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The colour on each space, from (colour, space) pairs such as a turn's."""
    return {space: colour for colour, space in stones}


def turn_in_words(turn: Turn) -> str:
    """'teal e3 and black c4'."""
    return listed(_ON_A_SPACE.format(colour=COLOUR_NAMES[colour], space=space) for colour, space in turn.stones)


def _checked(stones: list[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    if not stones:
        raise BloomsError(tr("a turn needs at least one stone: nobody may pass"))
    if len(stones) > 2:
        raise BloomsError(tr("a turn is one or two stones, never more"))
    if not all(isinstance(stone, tuple | list) and len(stone) == 2 for stone in stones):
        raise BloomsError(f"{quoted(stones)} is not a list of {_PAIRS}")
    for colour, space in stones:
        if not isinstance(colour, str) or colour not in COLOUR_NAMES:
            raise BloomsError(f"{quoted(colour)} is not a colour: use Y, R, T or K")
        if not (isinstance(space, str) and _SPACE.fullmatch(space)):
            raise BloomsError(f"{quoted(space)} is not the name of a space, such as e5")
    if len(stones) == 2:
        (first, here), (second, there) = stones
        if first == second:
            raise BloomsError(tr("two stones must be different colours"))
        if owner(first) != owner(second):
            raise BloomsError(
                tr(
                    "{first} and {second} belong to different players",
                    first=COLOUR_NAMES[first],
                    second=COLOUR_NAMES[second],
                )
            )
        if here == there:
            raise BloomsError(tr("two stones cannot both go on {space}", space=here))
    return tuple(sorted(((colour, space) for colour, space in stones), key=lambda stone: COLOURS.index(stone[0])))


def _read(text: str, player: int | None, language: Language) -> Turn:
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise BloomsError(_NOT_A_TURN.format(text=quoted(text)))
    return _parse(text, None if player is None else checked_player(player), language)


@lru_cache(maxsize=8192)
def _parse(text: str, player: int | None, language: Language) -> Turn:
    tidy = unicodedata.normalize("NFKC", text).lower() if language is ENGLISH else _in_notation(text, language)
    if tidy.strip() == "pass":
        return Turn([])
    *pieces, tail = _STONE.split(tidy)
    for gap in [*pieces[::3], tail]:
        if _BETWEEN_STONES.fullmatch(gap):
            continue
        if _SPACE.fullmatch(space := gap.strip(" ,;")):
            colour = PLAYER_COLOURS[player or 1][0]
            raise BloomsError(
                tr("say which colour goes on {space}, as in {example}", space=space, example=colour + space)
            )
        raise BloomsError(_NOT_A_TURN.format(text=quoted(text.strip())))
    return Turn((_colour(word, player), space) for word, space in zip(pieces[1::3], pieces[2::3], strict=True))


def _in_notation(text: str, language: Language) -> str:
    """With letters for the colours, and without the little words that `turn_in_words` has in this language."""
    letters = {
        _plain(form): colour.lower()
        for colour, name in COLOUR_NAMES.items()
        for form in FORM.split(language.message(name))[::2]
    }
    on = re.escape(_plain(_ON_A_SPACE.format(colour="", space="").said(language)))
    names = "|".join(map(re.escape, [*letters, *COLOUR_WORDS]))
    stone = rf"(?<![^\W\d])({names})[\s:{DASHES}]*(?:{on}\s*)?(?=[a-z][0-9])"
    joint = re.escape(_plain(language.listed(["", ""], "and")))
    # "And" may be a colour's letter too, as "y" is. Before a space it is the letter, unless colours are named.
    is_in_words = any(name in _plain(text) for name in letters)
    apart = re.sub(rf"(?<=[0-9])[\s,]+{joint}\s" + ("" if is_in_words else r"(?!\s*[a-z][0-9])"), ", ", _plain(text))
    return re.sub(stone, lambda found: letters.get(found[1], found[1]), apart)


def _plain(words: str) -> str:
    """In small letters, with no accents."""
    return "".join(
        it for it in unicodedata.normalize("NFKD", words).casefold() if not unicodedata.combining(it)
    ).strip()


def _colour(word: str, player: int | None) -> str:
    if word in COLOUR_WORDS:
        return COLOUR_WORDS[word]
    if player is None:
        raise BloomsError(
            tr("colour {word} depends on who is to move: name the player, or write Y, R, T or K", word=word)
        )
    return PLAYER_COLOURS[player][int(word) - 1]
