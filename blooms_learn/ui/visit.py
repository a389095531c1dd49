"""One opening of a page: who is here, at which address, and where their work is kept. The host makes it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from blooms_learn import host
from blooms_learn.language import Language, reader
from blooms_learn.pupils.register import Register
from blooms_learn.ui.address import address_in, query_of

_Address = TypeVar("_Address")


class Visit:
    """`url` is the browser's, and is empty in a notebook. `who` is the key of the pupil whom this tab last had.

    With no `language` it has the reader's, as does a page that is opened inside another.
    """

    is_a_seat = False  # in a class, where the pupil is known already, and no file comes or goes

    def __init__(self, folder: Path, url: str = "", who: str = "", language: Language | None = None) -> None:
        self.language = language or reader()
        self.host, self.folder, self.url, self._who = host.current(), folder, url, who
        self.can_share = bool(url) and self.host.serves_pages  # a notebook or a class has no page for a link to open
        self.address: Any = None
        self.on_change: Callable[[], object] = tuple

    @cached_property
    def register(self) -> Register:
        return Register(self.folder, self._who)

    def read(self, kind: type[_Address]) -> _Address:
        """The address that the page was opened at. One that cannot be read is refused."""
        self.address = address = address_in(self.url, kind)
        return address

    def show(self, address: object) -> None:
        """Have the browser's address follow the page, so that a reload, Back or a bookmark comes to the same place."""
        if address != self.address:
            self.address = address
            self.on_change()

    def update(self, **fields: object) -> None:
        self.show(replace(self.address, **fields))

    def has_page(self, address: str) -> bool:
        return True

    def link_for_others(self, relative: str) -> str:
        return self.host.link_for_others(self.url, relative)

    @property
    def has_other_users(self) -> bool:
        return self.host.has_other_users(self.url)

    def state(self) -> dict[str, str]:
        """What the tab is to remember."""
        who = {"who": self.register.store.pupil.key} if "register" in vars(self) else {}
        return who | ({"query": query_of(self.address)} if self.url and self.address else {})
