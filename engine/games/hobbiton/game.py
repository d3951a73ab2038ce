"""Hobbiton's entry in the registry."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from engine.games.game import Event, Game, Outcome, Variant
from engine.games.hobbiton.ai import YARDSTICKS, HobbitonPlayer
from engine.games.hobbiton.analyst import HobbitonAnalyst
from engine.games.hobbiton.check import check_edition
from engine.games.hobbiton.events import AnyEvent, Rolled
from engine.games.hobbiton.parts import Edition
from engine.games.hobbiton.rules import Hobbiton
from engine.games.hobbiton.solitaire import finds
from engine.games.hobbiton.state import State


class TurnTally:
    """Counts the turns of simulated games."""

    def __init__(self) -> None:
        self._games = 0
        self._turns = 0

    def add(self, events: Sequence[Event], outcome: Outcome) -> None:
        self._games += 1
        self._turns += sum(isinstance(event, Rolled) for event in events)

    def figures(self) -> dict[str, Any]:
        return {"mean_turns": self._turns / self._games}


HOBBITON = Game(
    id="hobbiton",
    title="Hobbiton",
    seats=range(2, 5),
    figures=("Gandalf", "Dwalin", "Kili", "Fili"),
    variants=(
        Variant("greed"),
        Variant("thorin"),
        Variant("bilbo"),
        Variant("paths"),
        Variant("tent"),
        Variant("assisted", default_when_slow=True),
    ),
    rules_version=1,
    state_version=1,
    edition_type=Edition,
    state_type=State,
    event_type=AnyEvent,
    edition_file=files("engine.games.hobbiton") / "edition.toml",
    lesson_file=files("engine.games.hobbiton") / "lesson.toml",
    check_edition=check_edition,
    rules=Hobbiton,
    player=HobbitonPlayer,
    tally=lambda edition, variants: TurnTally(),
    analyst=HobbitonAnalyst(),
    yardsticks=YARDSTICKS,
    ai_remembers=True,
    solitaire=finds,
)
