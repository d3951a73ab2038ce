import re

import pytest

from bot.screens.catalogue import forms_of
from bot.screens.labels import LABELS, with_labels
from bot.screens.languages import LANGUAGES
from bot.screens.reader import ENGLISH
from bot.screens.table.more import help_page
from engine.games.registry import GAMES
from scripts.translations import TEMPLATE, read
from tests.bot.screens.tables import begin, lobby_of, sight_of


def test_every_translation_names_a_button_by_its_label():
    """Or its reader would get no note."""
    for message in read(TEMPLATE):
        forms = forms_of(message.id)
        bold = re.findall(r"\*\*(.+?)\*\*", forms[0])
        for label in (it for it in LABELS if it.english in bold):
            for reader in LANGUAGES.readers.values():
                words = reader.catalogue
                text = words.ngettext(*forms, 1) if forms[1:] else words.gettext(forms[0])
                is_a_tournaments = "no-show" in forms[0]  # whose Withdraw is another word
                assert is_a_tournaments or f"**{reader.text(label)}**" in text


@pytest.mark.parametrize(("kind", "is_noted"), [("group", True), ("practice", False)])
def test_help_gives_the_labels_of_a_public_table(kind, is_noted):
    match = begin(lobby_of(GAMES["quest"], ["Ann", "Ben"]))
    match.table.language, match.table.kind = "de", kind
    text = help_page(ENGLISH, sight_of(match, 0)).text
    assert (f"**My hand** is **{LANGUAGES.reader('de').text('My hand')}**" in text) == is_noted


def test_a_note_never_makes_a_message_too_long():
    text = "**Join**".ljust(1990, ".")
    assert with_labels(ENGLISH, text, "de") == text
