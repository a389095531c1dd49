"""A notebook's Markdown, translated a paragraph or a heading at a time, so that a teacher's own stay as they are."""

import re
from typing import NamedTuple, Self

from blooms_learn.language.languages import Language
from blooms_learn.language.messages import looked_up
from blooms_learn.language.text import Text, joined, said

_PARAGRAPH = re.compile(r"^#+ .*|^\S.*(?:\n(?!#+ ).*\S.*)*", re.MULTILINE)
_OPENING = re.compile(r"# (?:\d+\. )?|#+ |\*+(?=[^*]+\*+$)|")
_LINK = re.compile(r"\[(.*?)\]\((.*?)\)")


class Passage(NamedTuple):
    """Its message is the `english`, without a heading's marks, a lesson's number, or emphasis on the whole of it."""

    before: str
    english: str
    after: str

    @classmethod
    def of(cls, markdown: str) -> Self:
        line = " ".join(markdown.split())
        before = _OPENING.findall(line)[0]
        after = before if before.startswith("*") and line.endswith(before) else ""
        return cls(before, line.removeprefix(before).removesuffix(after), after)

    @property
    def context(self) -> str:
        """A heading such as "Join" or "Room" is a button's word too."""
        return "heading" if self.before.startswith("##") else ""

    def translation(self, language: Language) -> str:
        """Empty if there is none. It cannot change where a link goes."""
        if (words := said(looked_up(self.english, self.context), language)) == self.english:
            return ""
        addresses = (address for _, address in _LINK.findall(self.english))
        return self.before + _LINK.sub(lambda link: f"[{link[1]}]({next(addresses, '')})", words) + self.after


def paragraphs_in(markdown: str) -> list[Passage]:
    return list(map(Passage.of, _PARAGRAPH.findall(markdown)))


def markdown_in(language: Language, markdown: str) -> str:
    return _PARAGRAPH.sub(lambda found: Passage.of(found[0]).translation(language) or found[0], markdown)


def as_plain_text(markdown: str) -> str:
    """A paragraph or heading to a line."""
    return joined("\n", (Text(_plain, part) for part in markdown.split("\n\n") if part.strip()))


def _plain(language: Language, _form: str, markdown: str) -> str:
    return " ".join(re.sub(r"(?m)^#+ |\*", "", _LINK.sub(r"\1", markdown_in(language, markdown))).split())
