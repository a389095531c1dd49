"""The frame round every page, in the reader's language, and the style sheet of the pages that Jupyter does not show."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel import Locale
from markupsafe import Markup, escape
from tornado.web import RequestHandler

from blooms_learn.fronts.script import STATIC, script_words, style
from blooms_learn.language import Language, language_for, on_offer, tr, tr_in
from blooms_learn.language.languages import PSEUDO
from blooms_learn.language.prose import markdown_in
from blooms_learn.language.text import said
from blooms_learn.ui.address import LANGUAGE
from blooms_learn.ui.part import Message

FRAME = Path(__file__).parent / "jupyter" / "nbconvert" / "templates" / "blooms"

_COOKIE = "blooms-language"  # `language.js` sets it


def web_style() -> str:
    return "".join([(STATIC / "web.css").read_text("utf-8"), (FRAME / "static/page.css").read_text("utf-8"), style()])


def language_of(handler: RequestHandler) -> Language:
    """That of the link, or else the one that was last chosen, or else the browser's."""
    asked = (each.decode("ascii", "replace") for each in handler.request.query_arguments.get(LANGUAGE, ()))
    wishes = *asked, handler.get_cookie(_COOKIE) or "", handler.request.headers.get("Accept-Language", "")
    return language_for(",".join(wishes))


@dataclass(frozen=True)
class Frame:
    """What the frame's templates get. Its words are HTML, since Voilà escapes nothing."""

    language: Language
    has_pseudo: bool = True

    def said(self, words: str) -> Markup:
        return escape(said(words, self.language))

    def tr(self, english: str, /, **fields: object) -> Markup:
        return self.said(tr(english, **fields))

    def tr_in(self, context: str, english: str, /, **fields: object) -> Markup:
        return self.said(tr_in(context, english, **fields))

    def markdown(self, source: str) -> str:
        return markdown_in(self.language, source)

    @property
    def words(self) -> Message:
        return {**script_words(self.language), "known": on_offer() + [PSEUDO] * self.has_pseudo}

    @property
    def menu(self) -> dict[str, str]:
        return {code: _own_name(code) for code in on_offer()}

    @property
    def script(self) -> Markup:
        """It goes in the page itself, so that it can speak when the rest does not arrive."""
        return Markup("".join(it.read_text("utf-8") for it in (STATIC / "language.js", FRAME / "static/frame.js")))


@cache
def _own_name(code: str) -> str:
    """Without loading its catalogue."""
    name = str(Locale.parse(code).get_display_name())
    return name[0].upper() + name[1:]
