"""The Quest's entry in the registry."""

from importlib.resources import files

from engine.game import Game, Option, Variant
from engine.quest.advance import AdvanceAnswers
from engine.quest.ai import YARDSTICKS, QuestPlayer
from engine.quest.check import check_edition
from engine.quest.events import AnyEvent
from engine.quest.parts import SEATS, Edition
from engine.quest.rules import Quest
from engine.quest.state import State
from engine.quest.tally import QuestTally

QUEST = Game(
    id="quest",
    title="The Quest",
    seats=SEATS,
    figures=("Balin", "Bofur", "Dori", "Gloin", "Nori"),
    variants=(
        Variant("points", "Character Points", "At the end, your lowest track pays extra jewels."),
        Variant(
            "bitter",
            "The Bitter End",
            "If Smaug reaches Lake-town, everybody loses.",
            unrated="everybody can lose it",
        ),
    ),
    levels=(
        Option("first", "First game", "Markers start two spaces up: an easier road."),
        Option("standard", "Standard", "Markers start one space up."),
        Option("challenge", "Challenge", "Markers start at the bottom: Smaug is a real threat."),
    ),
    default_level="standard",
    rules_version=1,
    state_version=1,
    edition_type=Edition,
    state_type=State,
    event_type=AnyEvent,
    edition_file=files("engine.quest") / "edition.toml",
    check_edition=check_edition,
    rules=Quest,
    player=QuestPlayer,
    yardsticks=YARDSTICKS,
    tally=QuestTally,
    advance=AdvanceAnswers(),
)
