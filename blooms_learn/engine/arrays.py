"""NumPy, imported only when it is first used: proofs need none of it, and the site fetches it only then."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["np"]


class _NumPy:
    """`importlib.util.LazyLoader` would do, but before Python 3.12 two threads can find its module half made."""

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(import_module("numpy"), name))


if TYPE_CHECKING:
    import numpy as np
else:
    np = _NumPy()
