"""Makes the Jupyter server that Binder starts show the notebooks as the course."""

from blooms_learn.host.binder import PAGES_ON_BINDER
from blooms_learn.hosting.settings import configure

c = get_config()  # noqa: F821
configure(c)
c.ServerApp.default_url = c.LabApp.default_url = f"/{PAGES_ON_BINDER}index.ipynb"
