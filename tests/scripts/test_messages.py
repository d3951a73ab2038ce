import pytest

from scripts.messages import Found, messages_in, template
from scripts.translations import TEMPLATE


def test_the_template_is_current():
    is_current = TEMPLATE.read_text(encoding="utf-8") == template().decode()
    assert is_current, "the text for players has changed: run `make messages`"


def test_messages_are_found_wherever_they_stand_with_their_comments():
    source = """
# Translators: a pace.
PACES = {"live": Phrase("Live", context="pace")}
line = f"{reader.text(PACES['live'])} {reader.plural('{n} day', '{n} days', 2)}"
"""
    assert [*messages_in(source)] == [
        Found(("Live",), "pace", "a pace."),
        Found(("{n} day", "{n} days"), None, ""),
    ]


@pytest.mark.parametrize(
    "source",
    [
        'reader.text(f"{name} wins")',
        'Phrase(name + " wins")',
        'reader.text("On" if on else "Off")',
        'reader.text("{name} wins", who=name)',
    ],
)
def test_text_that_could_not_be_shown_in_another_language_is_refused(source):
    with pytest.raises(ValueError, match="line 1"):
        [*messages_in(source)]
