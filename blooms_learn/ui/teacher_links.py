"""The heading of a teacher's page, with links to the others."""

from ipywidgets import Widget

from blooms_learn.ui.arrange import column, heading, prose
from blooms_learn.ui.front_end import static_text

_PAGES = {"demonstration": "Demonstration board", "paper": "Paper", "marking": "Set and mark homework"}


def teachers_heading(page: str) -> Widget:
    links = [f'<a href="{name}.ipynb">{title}</a>' for name, title in _PAGES.items() if name != page]
    style = f"<style>{static_text('ui/static/classroom.css')}</style>"
    return column(heading(_PAGES[page], 1), prose(f"{style}<p>Also for teachers: {' &middot; '.join(links)}</p>"))
