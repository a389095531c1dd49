"""The teacher's page for homework: set it, and mark what comes back."""

from ipywidgets import Widget

from blooms_learn.features.homework.panels import MarkingPanel
from blooms_learn.features.homework.setting_panel import SettingPanel
from blooms_learn.ui.arrange import column, heading
from blooms_learn.ui.teacher_links import teachers_heading


def marking_page() -> Widget:
    """The page on which a teacher sets homework, and marks the files that pupils hand in."""
    marking = MarkingPanel()
    setting = SettingPanel(on_set=marking.suggest)
    return column(teachers_heading("marking"), heading("Set"), setting.widget, heading("Mark"), marking.widget)
