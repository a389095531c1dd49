"""What Binder tells a server about itself."""

import os
import re
from urllib.parse import urlencode

from blooms_learn.language import tr

PAGES_ON_BINDER = "voila/render/notebooks/"
# A browser keeps a copy for each host name, and mybinder.org has several.
BINDER_FORGETS = tr("Binder forgets everything after ten idle minutes, and may not find this browser's copy.")


def on_binder() -> bool:
    """Whether this runs on Binder, where the server and its files vanish once nobody has used them for a while."""
    return any(name in os.environ for name in ("BINDER_REQUEST", "BINDER_LAUNCH_HOST", "BINDER_REPO_URL"))


def launch_link(relative: str) -> str | None:
    """The link that starts the course on Binder and opens a page of it, or None if its address there is unknown."""
    binder, request = os.environ.get("BINDER_LAUNCH_HOST"), os.environ.get("BINDER_REQUEST")
    launched = re.fullmatch(r"https://github\.com/(.+?)(\.git)?/?", os.environ.get("BINDER_REPO_URL", ""))
    if repository := launched[1] if launched else os.environ.get("GITHUB_REPOSITORY"):  # a workflow has the second
        binder, request = binder or "https://mybinder.org", request or f"v2/gh/{repository}/HEAD"
    if not (binder and request):
        return None
    address = f"{binder.rstrip('/')}/{request.lstrip('/').partition('?')[0]}"
    return f"{address}?{urlencode({'urlpath': PAGES_ON_BINDER + relative})}"
