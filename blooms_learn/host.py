"""Pages' addresses: what this page was asked for, and the address of a page to give to somebody else."""

import os
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

# Where Binder launches this project: "https://mybinder.org/v2/gh/OWNER/REPOSITORY/HEAD", once it has a public home.
BINDER_ADDRESS = ""

PAGES_ON_BINDER = "voila/render/notebooks/"
BINDER_FORGETS = "Binder forgets everything after ten idle minutes."


def query_parameter(name: str) -> str:
    """What the address of this page gives for `name`, or "". Only Voilà passes an address on to its kernel."""
    return dict(parse_qsl(os.environ.get("QUERY_STRING", ""))).get(name, "").strip()


def on_binder() -> bool:
    """Whether this runs on Binder, where the server and its files vanish soon after the last tab closes."""
    return any(name in os.environ for name in ("BINDER_REQUEST", "BINDER_LAUNCH_HOST", "BINDER_REPO_URL"))


def shareable_address(page: str, query: Mapping[str, str] | None = None) -> str:
    """The address that opens `page` (such as "puzzles.ipynb") with `query` for another person. It holds no token.

    On Binder it launches a server of their own, and under JupyterHub it leads to theirs. On the user's own machine it
    works only there. Outside Voilà there is no address to start from, and it is relative.
    """
    relative = f"{page}?{without_token(urlencode(query or {}))}".removesuffix("?")
    if on_binder():
        return launch_link(relative) or relative
    here = urlsplit(os.environ.get("VOILA_REQUEST_URL", ""))
    path = here.path
    own_prefix = os.environ.get("JUPYTERHUB_SERVICE_PREFIX")
    if own_prefix and path.startswith(own_prefix):
        hub = os.environ.get("JUPYTERHUB_BASE_URL", "/")
        path = f"{hub}hub/user-redirect/{path.removeprefix(own_prefix)}"
    return urljoin(here._replace(path=path, query="").geturl(), relative)


def launch_link(relative: str = "index.ipynb") -> str | None:
    """The link that starts the course on Binder and opens a page of it, or None if its address there is unknown."""
    host, request = os.environ.get("BINDER_LAUNCH_HOST"), os.environ.get("BINDER_REQUEST")
    address = f"{host.rstrip('/')}/{request.lstrip('/')}" if host and request else BINDER_ADDRESS
    return f"{address.partition('?')[0]}?{urlencode({'urlpath': PAGES_ON_BINDER + relative})}" if address else None


def without_token(query: str) -> str:
    """A query string without the server's token."""
    return urlencode([pair for pair in parse_qsl(query, keep_blank_values=True) if pair[0] != "token"])
