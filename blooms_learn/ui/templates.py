"""HTML from the templates that lie beside the code, with every value escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(loader=PackageLoader("blooms_learn", "features"), autoescape=True, undefined=StrictUndefined)


def rendered(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
