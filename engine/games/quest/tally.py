"""The Quest's figures in a simulation."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from engine.games.game import Event, Outcome
from engine.games.quest import events as ev
from engine.games.quest.parts import Edition

THIRD_ADVENTURE = 2


class QuestTally:
    """The Quest's own figures over simulated games."""

    def __init__(self, edition: Edition, variants: tuple[str, ...]) -> None:
        self._legs = edition.in_play(variants).legs
        # On The Short Road every Adventure comes before the third, so its last is the mark.
        self._late = min(THIRD_ADVENTURE, len(self._legs) - 1)
        self._count: Counter[str] = Counter()
        self._revealed: Counter[tuple[int, int]] = Counter()
        self._tried: Counter[tuple[int, int]] = Counter()
        self._won: Counter[tuple[int, int]] = Counter()
        self._won_at_once: Counter[tuple[int, int]] = Counter()

    def add(self, events: Sequence[Event], outcome: Outcome) -> None:
        card, tries = (0, 0), 0
        for event in events:
            if isinstance(event, ev.CardRevealed):
                card, tries = (event.leg, event.card), 0
                self._revealed[card] += 1
            elif isinstance(event, ev.Rolled):
                self._tried[card] += tries == 0
                self._count["attempts"] += 1
                tries += 1
            elif isinstance(event, ev.Won):
                self._won[card] += 1
                self._won_at_once[card] += tries == 1
        self._count["games"] += 1
        self._count["runaways"] += _is_runaway(outcome)
        self._count["comebacks"] += self._is_comeback(events, outcome)
        if outcome.reason == "smaug":
            self._count["smaug"] += 1
            self._count["early"] += card[0] < self._late

    def figures(self) -> dict[str, Any]:
        count = self._count
        return {
            "smaug_rate": count["smaug"] / count["games"],
            "early_smaug_rate": count["early"] / count["games"],
            "runaway_rate": count["runaways"] / count["games"],
            "comeback_rate": count["comebacks"] / count["games"],
            "attempt_success_rate": self._won.total() / max(1, count["attempts"]),
            "easiest_card_first_try_rate": max(
                (self._won_at_once[card] / n for card, n in self._tried.items()), default=0.0
            ),
            "hardest_card_won_rate": min(self._won[c] / n for c, n in self._revealed.items()),
        }

    def _is_comeback(self, events: Sequence[Event], outcome: Outcome) -> bool:
        """A winner was behind when the last Adventure that was played began."""
        jewels = [0] * len(outcome.scores)
        on_arrival = jewels.copy()
        for event in events:
            if isinstance(event, ev.Arrived):
                on_arrival = jewels.copy()
            elif isinstance(event, ev.Won):
                jewels[event.seat] += self._legs[event.leg].cards[event.card].jewels
        return any(on_arrival[seat] < max(on_arrival) for seat in outcome.winners)


def _is_runaway(outcome: Outcome) -> bool:
    """The winner has at least twice the jewels of second place. A tie on none is no lead."""
    first, second, *_ = sorted((jewels for jewels, _ in outcome.scores), reverse=True)
    return bool(outcome.winners) and first > second and first >= 2 * second
