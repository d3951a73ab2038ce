"""How much a person reads and presses in a game: python -m benchmarks.reading"""

import re
import statistics
from collections.abc import Iterator
from typing import NamedTuple
from unittest.mock import patch

from bot.screens.reader import ENGLISH
from bot.screens.screen import Action, Button, Screen, Select
from bot.screens.table.board import board
from bot.screens.table.panel import panel
from engine.games.chance import derive_seed
from engine.games.edition import Shelf
from engine.games.game import Game, visible
from engine.games.registry import GAMES
from engine.model import lobby, play, schedule
from engine.model.match import Match
from engine.model.table import Options, Pace, Person, Seat, Table
from engine.services.thinking import question_for, think

NAMES = ("Marigold", "Tom", "Primula", "Rosie", "Hamfast")
GAMES_EACH = 10
# What Discord makes of its markup.
_SHOWN = (
    (r"<t:\d+:R>", "in 2 minutes"),
    (r"<#\d+>", "#board-games"),
    (r"(?m)^(-#|>|###) |(?<!\\)(\*+|__|~~)|\\(?=\W|_)|[\n\ufe0f\u200b]", ""),
)


class Stop(NamedTuple):
    """A moment at which the game waits for a person."""

    table: Screen
    panels: list[Screen]
    presses: int  # that the person's answer takes, with their hand panel open
    moves: int  # that it makes


def visible_characters(text: str) -> int:
    for markup, shown in _SHOWN:
        text = re.sub(markup, shown, text)
    return len(text)


def stops(
    game: Game, seats: int, people: int, number: int, pace: Pace = "live", order: str = ""
) -> Iterator[Stop]:
    """A seeded game, in which the people choose as the `normal` AI does."""
    match, seed = _begun(game, seats, people, number, pace), derive_seed(f"reading/ai/{number}")
    table, players = match.table, [game.player("normal", seed) for _ in range(seats)]
    observed = 0
    for user in match.people if order else ():
        play.give_order(match, user, order)
    while table.waiting:
        events = [event for entry in match.unsaved[observed:] for event in entry.events]
        observed = len(match.unsaved)
        for seat, player in enumerate(players):
            player.observe(visible(events, seat))
        seat, maker = schedule.automatic_move(match, match.now) or (table.waiting[0], "person")
        view, moves = match.rules.view(match.state, seat), match.rules.moves(match.state, seat)
        move = players[seat].choose(view, moves).move
        if maker == "advance":
            move = think(question_for(match, seat, "normal", [], match.answer_of(seat))).move
        if maker != "person":
            play.move_automatically(match, table.decision_tag, seat, maker, move)
            continue
        shown = board(ENGLISH, match.view_for(None, match.now, 0))
        panels = {
            own: panel(ENGLISH, match.view_for(match.user_at(own), match.now, 0), "")
            for own in table.people
        }
        offered = [*_arguments(shown), *_arguments(panels[seat])]
        # A button that goes on from the move stands for it. Any other is behind one more press.
        pressed = next((it for it in offered if move in (it, it.partition("+")[0])), None)
        before = table.moves
        play.move(match, match.user_at(seat) or 0, table.decision_tag, pressed or move)
        yield Stop(shown, [*panels.values()], 1 if pressed else 2, table.moves - before)
        match.now += 10


def _begun(game: Game, seats: int, people: int, number: int, pace: Pace) -> Match:
    persons = {n: Person(n, n, name) for n, name in enumerate(NAMES[:people], 1)}
    sitting = [Seat(n, n + 1) if n < people else Seat(n, ai="normal") for n in range(seats)]
    match = Match(Table("0123456789ab", 1, 1, game.id, Options(pace), sitting, 1, 0), persons)
    with patch("engine.model.lobby.new_seed", return_value=derive_seed(f"reading/{number}")):
        lobby.start(match, 1, Shelf())
    return match


def _arguments(screen: Screen) -> Iterator[str]:
    for row in screen.rows:
        for item in () if isinstance(row, Select) else row:
            if isinstance(item, Button) and item.action is Action.MOVE and not item.disabled:
                yield item.argument


def median_and_p95(screens: list[Screen]) -> tuple[float, float]:
    counts = [visible_characters(screen.text) for screen in screens]
    return statistics.median(counts), statistics.quantiles(counts, n=20)[-1]


def main() -> None:
    for game in GAMES.values():
        for seats in (3, game.seats[-1]):
            for people in (seats, 1):
                seen = [it for n in range(GAMES_EACH) for it in stops(game, seats, people, n)]
                table = median_and_p95([stop.table for stop in seen])
                panels = median_and_p95([screen for stop in seen for screen in stop.panels])
                presses = sum(stop.presses for stop in seen) / GAMES_EACH / people
                moves = sum(stop.moves for stop in seen) / GAMES_EACH / people
                print(
                    f"{game.id}, {seats} seats, {people} of them people: "
                    f"table {table[0]:.0f} median, {table[1]:.0f} p95; "
                    f"panel {panels[0]:.0f}, {panels[1]:.0f}; "
                    f"{presses:.1f} presses for {moves:.1f} moves a person"
                )


if __name__ == "__main__":
    main()
