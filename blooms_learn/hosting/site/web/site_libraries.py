"""All that the browser can load before it keeps a copy of Python's memory: nothing compiled, so nothing with NumPy."""

import gc
import sys
from importlib import import_module
from types import ModuleType

gc.disable()  # until the first page is open, since all that is imported stays

# The widgets import these, and use them only in a notebook or for pictures. IPython alone would take a second to load.
for name in ("PIL", "IPython", "IPython.core", "IPython.core.interactiveshell", "IPython.display"):
    sys.modules[name] = ModuleType(name)
    unused = ("Image", "InteractiveShell", "clear_output", "display", "get_ipython")
    vars(sys.modules[name]).update(dict.fromkeys(unused, lambda *_, **__: None))

_LIBRARIES = "anywidget cattrs.cols chardet jinja2 lazy_loader tomli tomlkit"
_STANDARD = "concurrent.futures csv ctypes difflib pickle platform random secrets statistics zipfile"
for name in f"{_LIBRARIES} {_STANDARD}".split():
    import_module(name)
