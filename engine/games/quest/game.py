"""The Quest's entry in the registry."""

from importlib.resources import files

from engine.games.game import Game, Variant
from engine.games.quest.advance import AdvanceAnswers
from engine.games.quest.ai import YARDSTICKS, QuestPlayer
from engine.games.quest.analyst import QuestAnalyst
from engine.games.quest.check import check_edition
from engine.games.quest.events import AnyEvent
from engine.games.quest.parts import SEATS, SHORT_ROAD, Edition
from engine.games.quest.rules import Quest
from engine.games.quest.shortcuts import QuestShortcuts
from engine.games.quest.state import State
from engine.games.quest.tally import QuestTally

QUEST = Game(
    id="quest",
    title="The Quest",
    seats=SEATS,
    figures=("Balin", "Bofur", "Dori", "Gloin", "Nori"),
    variants=(
        Variant("points"),
        Variant("bitter", unrated=True),
        Variant(SHORT_ROAD, is_in=lambda edition: edition.short is not None),
    ),
    short_form=SHORT_ROAD,
    levels=("first", "standard", "challenge"),
    default_level="standard",
    rules_version=1,
    state_version=1,
    edition_type=Edition,
    state_type=State,
    event_type=AnyEvent,
    edition_file=files("engine.games.quest") / "edition.toml",
    lesson_file=files("engine.games.quest") / "lesson.toml",
    check_edition=check_edition,
    rules=Quest,
    player=QuestPlayer,
    yardsticks=YARDSTICKS,
    tally=QuestTally,
    analyst=QuestAnalyst(),
    advance=AdvanceAnswers(),
    shortcuts=QuestShortcuts(),
)
