"""Tables of named values, read into dataclasses as forgivingly as people write them, with every fault in words.

A dataclass declares a table. Its keys may be in any case, with spaces or hyphens for underscores, and one value needs
no list round it. `Annotated[int, range(1, 4)]` bounds a number, and `Annotated[..., Via(...)]` makes anything else.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin

from cattrs import AttributeValidationNote, ClassValidationError, Converter, IterableValidationError
from cattrs.cols import list_structure_factory
from cattrs.gen import make_dict_structure_fn

from blooms_learn.errors import BloomsError, Fault, Faults, nearest, quoted
from blooms_learn.files.syntax import MOST_FAULTS, PLAIN_I, REST_UNCHECKED
from blooms_learn.language import Text, tr, tr_in

Table = dict[str, Any]

_Shape = TypeVar("_Shape")
_Reader = Callable[[Any, Any], Any]
_KINDS = {
    str: tr("{what} must be text in quotes, not {value}"),
    int: tr("{what} must be a whole number, not {value}"),
    float: tr("{what} must be a number, not {value}"),
    bool: tr("{what} must be true or false, not {value}"),
}
_THIS = tr_in("a value in a file", "this")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_KEY_SPELLINGS = str.maketrans(" -", "__") | PLAIN_I
_converter = Converter()


class Via(NamedTuple):
    """The value is read as a `kind`, and then given to `make`, which may refuse it."""

    kind: Any
    make: Callable[[Any], Any]


class Unfit(BloomsError):
    """Its message has the field `what` left open, for the name of the key."""

    def about(self, what: str) -> str:
        return cast(Text, self.faults[0].text).format(what=what)


def read_table(table: object, shape: type[_Shape]) -> _Shape:
    faults, table = Faults(), read_part(table, Table)
    with faults.caught():
        check_keys(table, shape)
    with faults.caught():
        found = read_part(table, shape)
    faults.refuse_if_any()
    return found


def read_part(table: object, shape: type[_Shape]) -> _Shape:
    """As `read_table`, but other keys are passed over."""
    try:
        return _converter.structure(table, shape)
    except (ClassValidationError, Unfit) as error:
        raise BloomsError(*_causes(error, _THIS)) from None


def check_keys(table: object, *shapes: Any) -> None:
    """Refuse each key that is in none of `shapes`, naming the nearest right one."""
    known = [field.name for shape in shapes for field in fields(shape)]
    if unknown := [key for key in tidy_table(table) if key not in known][:MOST_FAULTS]:
        raise BloomsError(
            *(tr("unknown key {key}; {advice}", key=quoted(key), advice=nearest(key, known)) for key in unknown)
        )


def read_each(tables: Iterable[Table], read: Callable[[Table], _Shape], place: str) -> tuple[_Shape, ...]:
    """The faults of each are given its `place` and number, as in "event 3"."""
    found, faults = [], Faults()
    for number, table in enumerate(tables, start=1):
        try:
            found.append(read(table))
        except BloomsError as refusal:
            where = tr_in("place in a file", "{what} {number}", what=place, number=number)
            faults += (Fault(fault, where) for fault in refusal.faults)
        if len(faults) >= MOST_FAULTS:
            faults.append(REST_UNCHECKED)
            break
    faults.refuse_if_any()
    return tuple(found)


@dataclass(kw_only=True)
class Versioned:
    format: int = 1


def tidy_table(table: object) -> Table:
    if not isinstance(table, dict):
        raise Unfit(tr("{what} must be a table of named values, not {value}", what=_THIS, value=quoted(table)))
    tidy: Table = {}
    for written, value in table.items():
        if (key := written.strip().translate(_KEY_SPELLINGS).lower()) in tidy:
            raise BloomsError(tr("the key {key} is given twice", key=quoted(key)))
        tidy[key] = value
    return {key: value for key, value in tidy.items() if value is not None}


def _causes(error: Exception, what: str) -> Iterator[str]:
    if isinstance(error, ClassValidationError | IterableValidationError):
        noted, others = error.group_exceptions()
        for inner, note in noted[:MOST_FAULTS]:
            name = repr(note.name) if isinstance(note, AttributeValidationNote) else tr("each of {what}", what=what)
            yield from _causes(inner, name)
        for inner in others:
            yield from _causes(inner, what)
    elif isinstance(error, KeyError):
        yield tr("{what} is missing", what=what)
    elif isinstance(error, Unfit):
        yield error.about(what)
    elif isinstance(error, BloomsError):
        yield from error.faults
    else:
        raise error


def _plain_value(given: Any, kind: type) -> Any:
    value = given
    if kind is str and isinstance(given, str):
        value = given.encode(errors="replace").decode()  # JSON can spell half a character, which cannot be shown
    elif kind is bool and isinstance(given, str):
        value = _TRUTHS.get(given.strip().lower())
    elif kind is int and isinstance(given, str) and re.fullmatch(r"\s*-?[0-9]{1,18}(\.0)?\s*", given):
        value = int(given.partition(".")[0])
    elif kind is float and isinstance(given, str) and re.fullmatch(r"\s*-?[0-9]{1,18}(\.[0-9]+)?\s*", given):
        value = float(given)
    elif kind is int and isinstance(given, float) and given.is_integer():
        value = int(given)
    elif kind in (str, float) and type(given) is int and abs(given) < 10**18:
        value = kind(given)
    if type(value) is not kind:
        raise Unfit(_KINDS[kind].format(value=quoted(given)))
    return value


def _is_a(origin: object, kind: Any) -> bool:
    return get_origin(kind) is origin


def _table_reader(shape: Any) -> _Reader:
    read = make_dict_structure_fn(shape, _converter)
    return lambda table, _: read(tidy_table(table), shape)


def _list_reader(kind: Any) -> _Reader:
    read = list_structure_factory(kind, _converter)
    return lambda given, _: read(given if isinstance(given, list) else [given], kind)


def _annotated_value(given: Any, kind: Any) -> Any:
    how = get_args(kind)[1]
    if isinstance(how, Via):
        return how.make(_converter.structure(given, how.kind))
    if (number := _plain_value(given, int)) not in how:
        raise Unfit(
            tr(
                "{what} must be a whole number from {least} to {most}, not {value}",
                least=how[0],
                most=how[-1],
                value=quoted(given),
            )
        )
    return number


_converter.register_structure_hook_factory(is_dataclass, _table_reader)
_converter.register_structure_hook_factory(partial(_is_a, list), _list_reader)
_converter.register_structure_hook_func(partial(_is_a, Annotated), _annotated_value)
_converter.register_structure_hook_func(lambda kind: kind == Table, lambda table, _: tidy_table(table))
for _kind in _KINDS:
    _converter.register_structure_hook(_kind, _plain_value)
