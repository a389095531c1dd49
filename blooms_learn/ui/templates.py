"""HTML from the templates that lie beside the code, with every value escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from blooms_learn import language

_TEMPLATES = Environment(loader=PackageLoader("blooms_learn", "features"), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.globals.update({name: getattr(language, name) for name in language.__all__})


def rendered(template: str, **values: object) -> str:
    """In the reader's language."""
    return _TEMPLATES.get_template(template).render(values)
