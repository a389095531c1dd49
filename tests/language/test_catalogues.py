"""Every language has every message, with the right fields, and no others."""

import pytest

from blooms_learn.language import on_offer
from tools.messages import catalogues
from tools.messages.checking import faults_in
from tools.messages.finding import template


@pytest.fixture(scope="module")
def messages():
    return template()


def test_spanish_and_german_are_on_offer():
    assert {"en", "es", "de"} <= {*on_offer()}


@pytest.mark.parametrize("code", on_offer()[1:])
def test_a_catalogue_is_whole(code, messages):
    assert len(messages) > 2000
    assert list(faults_in(catalogues.load(code), messages)) == [], "run python -m tools.messages"
