"""Each fails when a private name of another package moves. Pyodide's is in the site's test of level 6."""

import asyncio

from ipycanvas import Canvas
from ipywidgets import Widget
from jupyter_client.ioloop import AsyncIOLoopKernelManager

from blooms_learn.host.private_names import never_restart, reopen_canvas_manager


def test_canvases_get_a_new_manager_after_every_widget_was_closed():
    reopen_canvas_manager()
    before = Canvas().get_state()["_canvas_manager"]
    Widget.close_all()
    reopen_canvas_manager()
    assert Canvas().get_state()["_canvas_manager"] != before


def test_a_kernels_restarter_is_told_to_give_up_at_once():
    made = []

    class Restarter(AsyncIOLoopKernelManager().restarter_class):
        def start(self):
            made.append(self)

    class Running(AsyncIOLoopKernelManager):
        has_kernel = True

    async def start():
        kernel.start_restarter()

    kernel = Running(restarter_class=Restarter)
    asyncio.run(start())
    assert made[0].restart_limit > 0 and made[0].has_trait("restart_limit")
    never_restart(kernel)
    assert made[0].restart_limit == 0
