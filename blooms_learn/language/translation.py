"""A language with a gettext catalogue. Babel knows its numbers, dates and lists."""

from collections.abc import Sequence
from datetime import date
from gettext import GNUTranslations
from io import BytesIO

from babel import Locale, dates, lists, numbers

from blooms_learn.language.languages import CATALOGUES, Language


class Translation(Language):
    def __init__(self, code: str) -> None:
        self.code, self._locale = code, Locale.parse(code)
        self.name = str(self._locale.get_display_name()).capitalize()
        ready = CATALOGUES / f"{code}.mo"  # the static site has only these, which load much sooner
        self._catalogue = GNUTranslations(BytesIO(ready.read_bytes() if ready.exists() else compiled(code)))

    def message(self, english: str, context: str = "") -> str:
        if context:
            return self._catalogue.pgettext(context, english)
        return english and self._catalogue.gettext(english)

    def plural(self, one: str, many: str, count: int) -> str:
        return self._catalogue.ngettext(one, many, count)

    def listed(self, items: Sequence[str], joint: str) -> str:
        return lists.format_list(items, "or" if joint == "or" else "standard", self._locale)

    def figure(self, number: float, places: int) -> str:
        return numbers.format_decimal(number, f"#,##0.{'0' * places}".rstrip("."), self._locale)

    def percent(self, share: float, places: int) -> str:
        return numbers.format_percent(round(share, places + 2), locale=self._locale, decimal_quantization=False)

    def day(self, when: date, skeleton: str) -> str:
        if skeleton == "yMMMMd":  # not every locale has this skeleton
            return dates.format_date(when, "long", self._locale)
        return dates.format_skeleton(skeleton, when, locale=self._locale)


def compiled(code: str) -> bytes:
    from babel.messages import mofile, pofile

    with (CATALOGUES / f"{code}.po").open("rb") as source:
        mofile.write_mo(made := BytesIO(), pofile.read_po(source))
    return made.getvalue()
