"""A file that travels inside a link. Whoever follows the link reads it as they would an upload."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import File

LONGEST_LINK = 30_000  # characters; Jupyter's server takes 64 kB of address and cookies
LARGEST_CARRIED = 2_000_000

_VERSION = "v1-"
_NAME = "The link's file"


def carried(file: File, longest: int = LONGEST_LINK) -> str:
    """A parameter of an address, from which `carried_file` gets the content back."""
    content = file.content.encode() if isinstance(file.content, str) else file.content
    text = _VERSION + urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    if len(text) > longest or len(content) > LARGEST_CARRIED:
        raise BloomsError(f"{file.name}: this is too large for a link, so share the file itself")
    return text


def is_carried(parameter: str) -> bool:
    """A name from `keep_open` has no hyphen."""
    return parameter.startswith("v") and "-" in parameter[:4]


def carried_file(parameter: str) -> File:
    if not parameter.startswith(_VERSION):
        raise BloomsError("this link was made by a newer Blooms Learn, so ask for the file itself")
    unpacking = zlib.decompressobj()
    try:
        content = unpacking.decompress(urlsafe_b64decode(parameter.removeprefix(_VERSION) + "=="), LARGEST_CARRIED + 1)
    except (ValueError, zlib.error):
        content = b""
    if len(content) > LARGEST_CARRIED:
        raise BloomsError(f"this link holds more than the limit of {LARGEST_CARRIED // 1_000_000} MB")
    if not unpacking.eof:
        raise BloomsError("this link is cut short or damaged, so copy the whole of it again")
    return File(_NAME, content)
