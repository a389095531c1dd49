"""A table that is slow to make, and follows the class."""

from collections.abc import Callable
from typing import Generic, TypeVar

from blooms_learn.language import tr
from blooms_learn.ui.voice import Thinker, Voice

_Value = TypeVar("_Value")


class Fresh(Generic[_Value]):
    """It makes one at a time, and meanwhile has the last that it made of the same subject."""

    def __init__(self, voice: Voice) -> None:
        self._thinker = Thinker(voice)
        self._subject = self._version = object()
        self._value: _Value | None = None

    def of(self, subject: object, version: object, work: Callable[[], Callable[[], _Value]]) -> _Value | None:
        """`work` is called in the event, and gives the slow part."""
        if subject != self._subject:
            self._subject, self._version, self._value = subject, object(), None
            self._thinker.abandon()
        if version != self._version and not self._thinker.busy:
            self._version = version
            saying = tr("Marking\N{HORIZONTAL ELLIPSIS}") * (self._value is None)
            self._thinker.start(work(), lambda value: setattr(self, "_value", value), saying)
        return self._value
