"""Learn and teach Blooms, Nick Bentley's four-colour capture game.

The public names are listed in `__init__.pyi`. Each is imported on first use, so that a script which only plays turns
loads neither Jupyter nor matplotlib.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
