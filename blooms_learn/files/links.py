"""A file that travels inside a link. Whoever follows the link reads it as they would an upload."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from io import StringIO

from blooms_learn.errors import BloomsError
from blooms_learn.files.disk import File, own_text
from blooms_learn.language import tr

LONGEST_LINK = 30_000  # characters; Jupyter's server takes 64 kB of address and cookies
LARGEST_CARRIED = 2_000_000

_NAME = tr("The link's file")

# All that follows is version 2, and must never change. Deflate does little with a board's layout, or with a short
# file's first use of each word, so those are left out. 0xFF begins an abbreviation, since UTF-8 has no use for it.
_USUAL_WORDS = (
    b'[[slide]]\ncomment = "\n[[slide.step]]\nnumber = \nturn = "themes = ["difficulty = '
    b'goal = "kill"\ngoal = "survive"\ngoal = "best"\ngoal = "live"\ngoal = "save"\ngoal = "win"\nstones = '
    b'turns = 3\nto_move = 1\nscore = [0, \ntarget = \nformat = 3\nkind = "homework"\nturn_boards = true\n'
    b'title = "Blooms homework"\n\n[[puzzle]]\nid = "1"\ngoal = "capture"\nmarked = ["]\nturns = 2\nto_move = 2\n'
)
_ITSELF, _COMMA, _END = b"\xff\0", b"\xff\1", b"\xff\2"  # any other is a board's side, and its spaces follow the end
_SIDES = range(3, 11)
_BOARD = re.compile(rb'board = """\n([.YRTK \n]*)"""\n')
_TO_DIGITS, _FROM_DIGITS = str.maketrans(".YRTK", "01234"), str.maketrans("01234", ".YRTK")


def carried(file: File, longest: int = LONGEST_LINK) -> str:
    """A parameter of an address, from which `carried_file` gets the content back."""
    content = file.content.encode() if isinstance(file.content, str) else file.content
    (words, spaces), packing = _abbreviated(content), zlib.compressobj(9, zdict=_USUAL_WORDS)
    # A block for each, as they have no letters in common. The last byte keeps off a "-", which a chat would drop.
    packed = packing.compress(words) + packing.flush(zlib.Z_BLOCK) + packing.compress(spaces) + packing.flush() + b"\0"
    text = "v2-" + urlsafe_b64encode(packed).decode().rstrip("=")
    if len(text) > longest or len(content) > LARGEST_CARRIED:
        raise BloomsError(tr("this is too large for a link, so share the file itself"), at=file.name)
    return text


def is_carried(parameter: str) -> bool:
    """A name from `keep_open` has no hyphen."""
    return parameter.startswith("v") and "-" in parameter[:4]


def carried_file(parameter: str) -> File:
    version, _, text = parameter.partition("-")
    if version not in ("v1", "v2"):
        raise BloomsError(tr("this link was made by a newer Blooms Learn, so ask for the file itself"))
    unpacking = zlib.decompressobj(zdict=_USUAL_WORDS)  # version 1 is plain zlib, which never asks for them
    try:
        content = unpacking.decompress(urlsafe_b64decode(text + "=="), LARGEST_CARRIED + 1)
        content = _written_out(content) if version == "v2" and unpacking.eof else content
        is_whole = unpacking.eof
    except (ValueError, zlib.error):
        content, is_whole = b"", False
    if len(content) > LARGEST_CARRIED:
        raise BloomsError(
            tr("this link holds more than the limit of {megabytes} MB", megabytes=LARGEST_CARRIED // 1_000_000)
        )
    if not is_whole:
        raise BloomsError(tr("this link is cut short or damaged, so copy the whole of it again"))
    return File(_NAME, own_text(content))


def _abbreviated(content: bytes) -> tuple[bytes, bytes]:
    """The words, and the spaces of all the boards, two to a byte."""
    spaces = StringIO()

    def short(board: re.Match[bytes]) -> bytes:
        side, letters = (board[1].count(b"\n") + 1) // 2, "".join(board[1].decode().split())
        if side not in _SIDES or len(letters) != _count(side) or _board(side, letters) != board[0]:
            return board[0]
        spaces.write(letters)
        return bytes([0xFF, side])

    words = _BOARD.sub(short, content.replace(b"\xff", _ITSELF).replace(b'", "', _COMMA))
    return words + _END, bytes.fromhex(spaces.getvalue().translate(_TO_DIGITS) + "0" * (spaces.tell() % 2))


def _written_out(packed: bytes) -> bytes:
    words, end, digits = packed.partition(_END)
    spaces = StringIO(digits.hex().translate(_FROM_DIGITS))

    def board(short: re.Match[bytes]) -> bytes:
        if len(letters := spaces.read(count := _count(side := short[0][1]))) < count:
            raise ValueError
        return _board(side, letters)

    if not end:
        raise ValueError
    return re.sub(rb"\xff[\x03-\x0a]", board, words).replace(_COMMA, b'", "').replace(_ITSELF, b"\xff")


def _count(side: int) -> int:
    return 3 * side * (side - 1) + 1


def _board(side: int, letters: str) -> bytes:
    spaces = StringIO(letters)
    rows = (" " * gap + " ".join(spaces.read(2 * side - 1 - gap)) + "\n" for gap in map(abs, range(1 - side, side)))
    return f'board = """\n{"".join(rows)}"""\n'.encode()
