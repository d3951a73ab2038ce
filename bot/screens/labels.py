"""Helps a reader to find a button that the channel shows in another language."""

from collections.abc import Sequence

from bot.screens.languages import LANGUAGES
from bot.screens.markup import length
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import CONTENT_LIMIT
from engine.model.table import Table

# The public buttons that a private reply can name.
LABELS = (
    *(Phrase("Join"), Phrase("Leave"), Phrase("Add AI"), Phrase("Start"), Phrase("Settings")),
    *(Phrase("I'm back"), Phrase("Resume"), Phrase("Withdraw"), Phrase("Organise")),
    *(Phrase("My hand"), Phrase("Road"), Phrase("Attempt"), Phrase("Pass"), Phrase("Give up")),
    *(Phrase("Other choices"), Phrase("My peek"), Phrase("Keep")),
    # Translators: the word by which other messages name a button that has a longer label.
    *(Phrase("Accept"), Phrase("Reroll"), Phrase("Spend")),
)


def public_language_of(table: Table) -> str | None:
    """None for a private table, which follows its reader."""
    return table.language if table.policy.is_public else None


def with_labels(
    reader: Reader, text: str, language: str | None, labels: Sequence[Phrase] = LABELS
) -> str:
    """The text, with a note for each button that it names and that `language` labels otherwise."""
    if language is None:
        return text
    public = LANGUAGES.reader(language)
    pairs = ((reader.text(label), public.text(label)) for label in labels)
    notes = (
        # Translators: {label} is the same button's label in the table's language.
        reader.text("-# In the channel, **{button}** is **{label}**.", button=own, label=theirs)
        for own, theirs in pairs
        if own != theirs and f"**{own}**" in text
    )
    noted = "\n".join([text, *notes])
    return noted if length(noted) <= CONTENT_LIMIT else text
