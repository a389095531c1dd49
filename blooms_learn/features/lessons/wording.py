"""Where a lesson's code has words for the learner, and its notebook with those in another language."""

import ast
import json
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from blooms_learn.files.notebooks import code_cell, notebook_text
from blooms_learn.language import looked_up, reader, tr, translated
from blooms_learn.language.prose import markdown_in

_WORDED = ("ask", "say", "then", "learnt", "comments", "plans")
_BY_PLACE = {"watch": (3, "comments"), "compare": (1, "plans"), "choose": (1, "turns")}


def words_in(code: str, with_choices: bool = False) -> list[ast.Constant]:
    """The strings of one cell that are shown. A turn to choose is shown too, but it is also read, as notation."""
    tree, found = ast.parse(code), dict[ast.Constant, None]()
    assigned = {ast.unparse(it.targets[0]): it.value for it in tree.body if isinstance(it, ast.Assign)}
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        given = {keyword.arg: keyword.value for keyword in call.keywords}
        place, name = _BY_PLACE.get(getattr(call.func, "attr", ""), (len(call.args), ""))
        given |= zip([name], call.args[place:], strict=False)
        for key, value in given.items():
            if key in _WORDED or (with_choices and key == name):
                found |= dict.fromkeys(_strings(assigned.get(ast.unparse(value), value), key == "plans"))
    return sorted(found, key=lambda it: (it.lineno, it.col_offset))


def _strings(value: ast.expr, is_plans: bool) -> Iterator[ast.Constant]:
    """A plan has a turn before its words."""
    turns = [pair.elts[0] for pair in ast.walk(value) if is_plans and isinstance(pair, ast.Tuple | ast.List)]
    strings = (node for node in ast.walk(value) if isinstance(node, ast.Constant) and isinstance(node.value, str))
    return (string for string in strings if string.value and string not in turns)


def translated_notebook(path: Path) -> tuple[str, str]:
    """A file's name and content, in the reader's language. Its steps are the same steps to a pupil's progress."""
    cells = []
    for cell in json.loads(path.read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cells.append(code_cell(_translated_code(source), is_hidden=True))
        else:
            cells.append({"cell_type": "markdown", "metadata": {}, "source": markdown_in(reader(), source)})
    # A name that began with the lesson's number would make it a second such lesson of the course.
    return f"{reader().code}-{path.name}", notebook_text(cells)


def _translated_code(code: str) -> str:
    source = code.encode()  # as `ast` counts columns
    starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]
    for string in reversed(words_in(code)):
        assert string.end_lineno and string.end_col_offset
        if (words := translated(looked_up(str(string.value)))) != string.value:
            start, end = starts[string.lineno] + string.col_offset, starts[string.end_lineno] + string.end_col_offset
            source = source[:start] + json.dumps(words, ensure_ascii=False).encode() + source[end:]
    return re.sub(r"^# (?:Step (\d+)|The end)$", _translated_label, source.decode(), flags=re.MULTILINE)


def _translated_label(label: re.Match[str]) -> str:
    """JupyterLab shows only this line of the cell."""
    return "# " + translated(tr("Step {number}", number=label[1]) if label[1] else tr("The end"))
