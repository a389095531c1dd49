"""Where the parts of every page's frame lie."""

from pathlib import Path

from jupyterlab.commands import get_app_dir

FRAME = Path(__file__).parent / "jupyter" / "nbconvert" / "templates" / "blooms"


def theme_file(name: str) -> Path:
    """JupyterLab's colours, "light" or "dark"."""
    return Path(get_app_dir(), f"themes/@jupyterlab/theme-{name}-extension/index.css")
