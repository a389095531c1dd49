"""The Teach page's button. The class runs in the course's own process, and stops with it."""

import asyncio
from typing import Any

from tornado.web import HTTPError

from blooms_learn.errors import BloomsError
from blooms_learn.hosting.address import CLASS_PORT, EVERY_ADDRESS
from blooms_learn.hosting.frame import language_of
from blooms_learn.hosting.guard import Guard
from blooms_learn.language import tr
from blooms_learn.rules.words import typed_number


class ClassOnDemand:
    _running: "asyncio.Task[None] | None" = None

    def teachers_address(self, plan: int) -> str:
        """It starts the class, unless that is running."""
        from blooms_learn.hosting.live.server import LiveServer  # slow to import, and most never want it

        if not self._running or self._running.done():
            self._server = LiveServer(EVERY_ADDRESS, CLASS_PORT, "", asyncio.Event())
            self._running = asyncio.create_task(self._server.run())
        return (
            self._server.teachers_address("/pupils", tab="plans", plan=plan)
            if plan
            else self._server.teachers_address()
        )

    async def stop(self) -> None:
        if self._running:
            self._server.stop.set()
            await self._running


class ClassButton(Guard):
    def initialize(self, live: ClassOnDemand) -> None:
        self._live = live

    def check_xsrf_cookie(self) -> None:
        """A browser says where a form is from, and the guard refuses any but our own."""
        if "Origin" not in self.request.headers:
            raise HTTPError(403)

    def post(self, *_: Any) -> None:
        try:
            self.redirect(
                self._live.teachers_address(typed_number(self.get_body_argument("plan", "")) or 0), status=303
            )
        except BloomsError as refusal:
            self.set_status(409)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.finish(tr("The class cannot start. {reason}", reason=refusal.for_a_page()).said(language_of(self)))
