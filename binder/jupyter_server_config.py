"""Makes the Jupyter server that Binder starts show the notebooks as the course."""

from blooms_learn._hosting.settings import configure
from blooms_learn._links import PAGES_ON_BINDER

c = get_config()  # noqa: F821
configure(c)
c.ServerApp.default_url = c.LabApp.default_url = f"/{PAGES_ON_BINDER}index.ipynb"
