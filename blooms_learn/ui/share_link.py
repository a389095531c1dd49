"""A button that copies an address."""

from traitlets import Unicode

from blooms_learn.ui.front_end import FrontEnd, static_text


class ShareLink(FrontEnd):
    """Hidden while there is no `address`. The address is shown too, as browsers let only secure pages copy."""

    _esm = static_text("ui/static/share-link.js")
    label = Unicode().tag(sync=True)
    address = Unicode().tag(sync=True)
