"""Names such as "Calm Otter", for pupils whose own names stay on the teacher's computer."""

from blooms_learn.language import reader, tr_in

_KINDS = (
    # Translators: give each a form for every gender of animal. Any kind word will do, if no two are the same.
    tr_in("nickname", "Bold"),
    tr_in("nickname", "Brave"),
    tr_in("nickname", "Bright"),
    tr_in("nickname", "Calm"),
    tr_in("nickname", "Clever"),
    tr_in("nickname", "Cosy"),
    tr_in("nickname", "Eager"),
    tr_in("nickname", "Gentle"),
    tr_in("nickname", "Happy"),
    tr_in("nickname", "Jolly"),
    tr_in("nickname", "Keen"),
    tr_in("nickname", "Kind"),
    tr_in("nickname", "Lively"),
    tr_in("nickname", "Lucky"),
    tr_in("nickname", "Merry"),
    tr_in("nickname", "Quick"),
    tr_in("nickname", "Sunny"),
    tr_in("nickname", "Wise"),
)
_ANIMALS = (
    # Translators: choose another animal where this one's name is an insult.
    tr_in("nickname", "{kind} Badger"),
    tr_in("nickname", "{kind} Bear"),
    tr_in("nickname", "{kind} Crane"),
    tr_in("nickname", "{kind} Dolphin"),
    tr_in("nickname", "{kind} Falcon"),
    tr_in("nickname", "{kind} Fox"),
    tr_in("nickname", "{kind} Gecko"),
    tr_in("nickname", "{kind} Heron"),
    tr_in("nickname", "{kind} Koala"),
    tr_in("nickname", "{kind} Lynx"),
    tr_in("nickname", "{kind} Otter"),
    tr_in("nickname", "{kind} Owl"),
    tr_in("nickname", "{kind} Panda"),
    tr_in("nickname", "{kind} Puffin"),
    tr_in("nickname", "{kind} Robin"),
    tr_in("nickname", "{kind} Seal"),
    tr_in("nickname", "{kind} Tiger"),
    tr_in("nickname", "{kind} Wolf"),
)


def nicknames() -> list[str]:
    """In the reader's language. From then on each is a name, and the same for everybody."""
    return [animal.format(kind=kind).said(reader()) for kind in _KINDS for animal in _ANIMALS]
