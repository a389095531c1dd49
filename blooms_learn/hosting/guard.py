"""Who may talk to the course's own server: the holder of the token, from the course's own pages."""

from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError, RequestHandler

from blooms_learn.hosting.frame import Frame, language_of


class Guard(JupyterHandler):
    """Stands before every route, whatever the route itself checks, and explains refusals in a learner's words."""

    async def prepare(self, **options: Any) -> None:
        await super().prepare(**options)  # checks the Host header, and finds the user by token or cookie
        if self.current_user is None or self._comes_from_another_site():
            raise HTTPError(403)

    def _comes_from_another_site(self) -> bool:
        """Another site may link to a page, and do no more. The browser sends our cookie for a site on another port."""
        headers = self.request.headers
        if headers.get("Origin") not in (None, f"{self.request.protocol}://{self.request.host}"):
            return True
        is_foreign = headers.get("Sec-Fetch-Site") in ("same-site", "cross-site")
        return is_foreign and headers.get("Sec-Fetch-Dest") != "document"

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.set_header("Content-Type", "text/html; charset=utf-8")
        page = self.settings["voila_jinja2_env"].get_template("refusal.html")
        self.finish(page.render(status_code=status_code, frame=Frame(language_of(self))))


def guarded(handler: type[RequestHandler]) -> type[RequestHandler]:
    """`handler`, behind the guard."""
    return type(handler.__name__, (Guard, handler), {})
