"""A table is read at a glance: over whole games, its text and its buttons stay short."""

from functools import cache

import pytest

from benchmarks.reading import median_and_p95, stops, visible_characters
from bot.screens.screen import LABEL_ROOM, Select
from engine.games.registry import GAMES


@cache
def whole_games(game, people):
    return [stop for number in range(3) for stop in stops(GAMES[game], 3, people, number)]


def test_only_what_discord_shows_is_counted():
    assert visible_characters("> **A\\-B** 1🛡️\n-# <t:1:R>") == len("A-B 1#in 2 minutes")


@pytest.mark.parametrize("people", [3, 1])
@pytest.mark.parametrize("game", GAMES)
def test_three_seats_keep_to_the_budgets(game, people):
    seen = whole_games(game, people)
    median, p95 = median_and_p95([stop.table for stop in seen])
    assert median <= 280
    assert p95 <= 400
    median, p95 = median_and_p95([panel for stop in seen for panel in stop.panels])
    assert median <= 400
    assert p95 <= 600


@pytest.mark.parametrize("game", GAMES)
def test_every_button_fits_a_phones_row(game):
    screens = [screen for stop in whole_games(game, 3) for screen in (stop.table, *stop.panels)]
    rows = [row for screen in screens for row in screen.rows if not isinstance(row, Select)]
    labels = {button.label for row in rows for button in row}
    assert not [label for label in labels if visible_characters(label) > LABEL_ROOM]


def test_the_reserve_and_a_standing_order_keep_to_a_panels_budget():
    seen = [it for n in range(3) for it in stops(GAMES["quest"], 3, 3, n, "slow", "odds:50")]
    median, p95 = median_and_p95([panel for stop in seen for panel in stop.panels])
    assert median <= 400
    assert p95 <= 600
