"""Serving the course: on the user's own machine, on Binder and under JupyterHub."""

import sys

# jsonschema imports this if it can, for a format that no notebook uses. It costs each server seconds and 18 MB.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
