"""What is wrong with a catalogue."""

from collections.abc import Iterator

from babel.messages.catalog import Catalog, Message

from blooms_learn.language.messages import CAPITAL, FIELD, FIGURES, FORM


def faults_in(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    forms = {form for message in catalogue for words in _each(message.string) for form in FORM.findall(words)}
    for message in filter(lambda it: it.id, template):
        given = catalogue.get(message.id, message.context)
        if not given or given.id != message.id or not all(_each(given.string)):
            yield f"missing: {message.id!r}"
        elif given.fuzzy:
            yield f"to be read again, since its English has changed: {message.id!r}"
        else:
            yield from (f"{fault}: {given.string!r}" for fault in _faults_in_fields(given, forms))
    yield from (f"stale: {it.id!r}" for it in catalogue if it.id and not template.get(it.id, it.context))


def _faults_in_fields(message: Message, forms: set[str]) -> Iterator[str]:
    """The singular may spell its count out, or not."""
    wanted = {name for english in _each(message.id) for name, _ in FIELD.findall(english)}
    for place, words in enumerate(_each(message.string)):
        optional = {"count"} if message.pluralizable and (place == 0 or "count" not in wanted) else set()
        for form in FORM.split(words)[::2]:
            fields = FIELD.findall(form)
            if {name for name, _ in fields} | optional != wanted | optional or ("{" in FIELD.sub("", form)) > any(
                "{" in FIELD.sub("", english) for english in _each(message.id)
            ):
                yield f"its fields should be {sorted(wanted)}"
            for unknown in {it for _, asked in fields for it in asked.split(",")} - {"", CAPITAL, FIGURES, *forms}:
                yield f"no message has the form {unknown!r}"


def _each(words: object) -> list[str]:
    return list(words) if isinstance(words, tuple | list) else [str(words or "")]
