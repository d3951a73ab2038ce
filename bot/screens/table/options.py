"""What to call the options of a table."""

from typing import NamedTuple

from bot.screens.game import OptionText
from bot.screens.markup import escape
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS
from engine.model.table import Pace, Table, Unrated


class PaceText(NamedTuple):
    """The words for a pace."""

    name: Phrase
    limit: Phrase  # within a line
    description: Phrase  # by itself, in a menu
    label: Phrase  # which tells it from every other, in a few letters


def _slow(hours: int) -> PaceText:
    return PaceText(
        Phrase("Slow"),
        Phrase("{n} hour a turn", "{n} hours a turn", n=hours),
        Phrase(
            "{n} hour a turn, and 3 days in reserve",
            "{n} hours a turn, and 3 days in reserve",
            n=hours,
        ),
        Phrase("Slow ({n} h)", "Slow ({n} h)", n=hours),
    )


# Translators: the paces of a game, each with its time limit.
PACES: dict[Pace, PaceText] = {
    "live": PaceText(
        Phrase("Live"), Phrase("2 minutes a turn"), Phrase("2 minutes a turn"), Phrase("Live")
    ),
    "slow12": _slow(12),
    "slow": _slow(24),
    "slow48": _slow(48),
    "relaxed": PaceText(
        Phrase("Relaxed"), Phrase("no clock"), Phrase("No clock"), Phrase("Relaxed")
    ),
}
# Translators: "it" is the game.
_UNRATED: dict[Unrated, Phrase] = {
    "solo": Phrase("Unrated: it has only one person."),
    "casual": Phrase("Unrated: it is casual."),
    "edition": Phrase("Unrated: it uses a house edition."),
    "levels": Phrase("Unrated: the starting levels differ."),
    "restored": Phrase("Unrated: it came back from a backup, so its rolls may be known."),
    "cap": Phrase(
        "Unrated: two of its people have had their three rated games together in 24 hours."
    ),
    "doubt": Phrase(
        "Unrated: one of its people has had three rated games in 24 hours with someone who was "
        "then forgotten, and who could be here as a new player."
    ),
}


def chosen_variants(table: Table) -> list[OptionText]:
    words, chosen = SCREENS[table.game_id].variants, table.options.variants
    return [words[variant.id] for variant in table.game.variants if variant.id in chosen]


def option_names(reader: Reader, table: Table) -> list[str]:
    """Whatever differs from a plain game."""
    game, levels = table.game, set(table.levels)
    chosen = [reader.text(variant.name) for variant in chosen_variants(table)]
    is_uneven = len(levels) > 1
    shown = (
        {table.options.level or game.default_level} if is_uneven else levels - {game.default_level}
    )
    chosen += [
        # Translators: {level} is a starting level, such as "Standard".
        reader.text("{level} level", level=words.name)
        for level, words in SCREENS[game.id].levels.items()
        if level in shown
    ]
    if is_uneven:
        # Translators: the seats start at different levels.
        chosen.append(reader.text("Levelling the field"))
    return [*chosen, *([escape(table.edition_name)] if table.edition_name else [])]


def rating_note(reader: Reader, table: Table) -> str:
    """Whether the game is rated, and if not, why."""
    if table.unrated == "solo" and table.status == "lobby":
        return reader.text("Rated once a second person joins.")
    if table.unrated == "variant":
        reasons = [variant.why_unrated for variant in chosen_variants(table) if variant.why_unrated]
        return reader.text("Unrated: {reasons}.", reasons=reasons)
    # Translators: the game counts for its players' ratings.
    return reader.text(_UNRATED[table.unrated]) if table.unrated else reader.text("Rated.")
