"""Whole games between AI seats, with no table and no Discord."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from engine.games.chance import Chance, derive_seed
from engine.games.edition import BaseEdition
from engine.games.game import AI_LEVELS, Choice, Event, Game, Outcome, Player, Setup, visible


class RandomPlayer:
    """Picks uniformly among the distinct legal moves."""

    def __init__(self, seed: str) -> None:
        self._chance = Chance(seed)
        self._picks = 0

    def observe(self, events: Iterable[Event]) -> None:
        """It remembers nothing."""

    def choose(self, view: object, moves: Sequence[str]) -> Choice:
        self._picks += 1
        return Choice(self._chance.pick(moves, "move", self._picks))


class Playthrough(NamedTuple):
    """One simulated game."""

    events: list[Event]
    outcome: Outcome
    decisions: int  # of all the seats together


def seat_kinds(game: Game) -> tuple[str, ...]:
    return ("random", *AI_LEVELS, *game.yardsticks)


def make_player(game: Game, kind: str, seed: str) -> Player[Any]:
    return RandomPlayer(seed) if kind == "random" else game.player(kind, seed)


def play_out(
    game: Game, edition: BaseEdition, setup: Setup, players: Sequence[Player[Any]]
) -> Playthrough:
    rules = game.rules(edition, setup)
    state, events = rules.start()
    history: list[Event] = []
    decisions = 0
    while True:
        history += events
        if outcome := rules.outcome(state):
            return Playthrough(history, outcome, decisions)
        if events:
            for seat, player in enumerate(players):
                player.observe(visible(events, seat))
        seat = rules.waiting(state)[0]
        move = players[seat].choose(rules.view(state, seat), rules.moves(state, seat)).move
        state, events = rules.apply(state, seat, move)
        decisions += 1


class Simulation:
    """Seats play in the order given, so `win_share` also shows what going first is worth."""

    def __init__(
        self,
        game: Game,
        edition: BaseEdition,
        kinds: Sequence[str],
        variants: tuple[str, ...] = (),
        levels: tuple[str, ...] = (),
    ) -> None:
        self._game = game
        self._edition = edition
        self._kinds = kinds
        self._variants = variants
        self._levels = levels
        self._games = 0
        self._decisions = 0
        self._wins = [0.0] * len(kinds)
        self._tally = game.tally(edition, variants)

    def run(self, games: int, seed: int) -> Iterator[Playthrough]:
        for number in range(games):
            label = f"{seed}/{number}"
            setup = Setup(len(self._kinds), derive_seed(label), self._variants, self._levels)
            players = [
                make_player(self._game, kind, derive_seed(f"{label}/ai/{seat}"))
                for seat, kind in enumerate(self._kinds)
            ]
            played = play_out(self._game, self._edition, setup, players)
            self._games += 1
            self._decisions += played.decisions
            self._tally.add(played.events, played.outcome)
            for seat in (winners := played.outcome.winners):
                self._wins[seat] += 1 / len(winners)
            yield played

    def figures(self) -> dict[str, Any]:
        return {
            "game": self._game.id,
            "games": self._games,
            "seats": list(self._kinds),
            "win_share": [wins / self._games for wins in self._wins],
            "mean_decisions": self._decisions / self._games / len(self._kinds),
            **self._tally.figures(),
        }
