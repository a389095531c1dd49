"""Every use of another package's private names. `tests/test_private_names.py` fails when one of them moves."""

from typing import Any


def reopen_canvas_manager() -> None:
    """All of ipycanvas's canvases draw through one widget, made on import, which `Widget.close_all()` closes too."""
    from ipycanvas.canvas import _CANVAS_MANAGER

    if _CANVAS_MANAGER.comm is None:
        _CANVAS_MANAGER._model_id = None  # the page takes the old id for closed
        _CANVAS_MANAGER.open()


def never_restart(kernel: Any) -> None:
    """The restarter must stay, since it is what tells a page that its kernel has died."""
    kernel._restarter.restart_limit = 0
