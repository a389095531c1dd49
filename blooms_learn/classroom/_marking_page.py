"""The teacher's page for homework: set it, and mark what comes back."""

from ipywidgets import Widget

from blooms_learn.classroom._homework._marking_panel import MarkingPanel
from blooms_learn.classroom._homework._setting_panel import SettingPanel
from blooms_learn.classroom._teacher_links import teachers_heading
from blooms_learn.widgets._arrange import column, heading


def marking_page() -> Widget:
    """The page on which a teacher sets homework, and marks the files that pupils hand in."""
    marking = MarkingPanel()
    setting = SettingPanel(on_set=marking.suggest)
    return column(teachers_heading("marking"), heading("Set"), setting.widget, heading("Mark"), marking.widget)
