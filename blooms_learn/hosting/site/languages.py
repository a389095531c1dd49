"""What Python needs, in a browser, for one language: its compiled catalogue, and Babel with that locale's data."""

from importlib.metadata import distribution
from pathlib import Path

import babel

from blooms_learn.language import ENGLISH, Language
from blooms_learn.language.translation import compiled

_BABEL = Path(babel.__file__).parent  # it is plain Python, so ours will do there too


def language_files(language: Language) -> dict[str, bytes]:
    """By their names in an archive. English needs none."""
    if language is ENGLISH:
        return {}
    files = [*_BABEL.glob("*.py"), *_BABEL.glob("localtime/*.py"), _BABEL / "global.dat"]
    files += (_BABEL / "locale-data" / f"{name}.dat" for name in _with_its_parents(language.code))
    contents = {file.relative_to(_BABEL.parent).as_posix(): file.read_bytes() for file in sorted(files)}
    return contents | {f"blooms_learn/language/catalogues/{language.code}.mo": compiled(language.code)}


def babel_licence() -> str:
    installed = distribution("babel")
    texts = (file.read_text("utf-8") for file in installed.files or () if "LICENSE" in file.name)
    return "\n\n".join([f"=== babel-{installed.version} ===", *texts])


def _with_its_parents(code: str) -> list[str]:
    parent = babel.core.get_global("parent_exceptions").get(code) or code.rpartition("_")[0] or "root"
    return [code] if code == "root" else [code, *_with_its_parents(parent)]
