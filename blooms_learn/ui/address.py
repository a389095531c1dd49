"""Keeping a page's address up with what it shows, so that a reload, Back or a bookmark comes to the same place."""

from urllib.parse import parse_qsl, urlencode

from traitlets import Unicode

from blooms_learn.ui.arrange import FrontEnd, static_text


class Address(FrontEnd):
    """Put it anywhere on a page. `host.page_query` reads what it wrote. In a notebook it does nothing."""

    _esm = static_text("ui/static/address.js")
    query = Unicode().tag(sync=True)

    def show(self, **parameters: object) -> None:
        """One that is empty or 0 is left out."""
        self.query = urlencode({name: value for name, value in parameters.items() if value})

    def update(self, **parameters: object) -> None:
        """For a page whose panels each have parameters of their own."""
        self.show(**dict(parse_qsl(self.query)) | parameters)
