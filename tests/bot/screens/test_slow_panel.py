"""A slow game's DM through whole games: it fits, can be translated, and marks any cut."""

from itertools import cycle

import pytest
from msgspec.structs import replace

from bot.screens.reader import ENGLISH
from bot.screens.screen import Action, Button
from bot.screens.table.digest import digest
from bot.screens.table.notice import task_of
from bot.screens.table.seats import seat_names
from bot.screens.table.slow_panel import dm_panel, ephemeral_panel
from engine.games.registry import GAMES
from tests.bot.screens import NAMES
from tests.bot.screens.tables import URL, at_random, begin, lobby_of, sight_of
from tests.bot.screens.test_languages import assert_translated
from tests.bot.screens.test_limits import READERS, assert_within_limits, in_uproar
from tests.pseudo import PSEUDO, english_in


def slow_game(game, names):
    match = lobby_of(game, names[: game.seats[-1]])
    match.table.options = replace(match.table.options, pace="slow")
    return begin(match)


def actions_of(screen):
    rows = (row for row in screen.rows if isinstance(row, tuple))
    return {item.action for row in rows for item in row if isinstance(item, Button)}


def dm_of(reader, match, seat):
    return dm_panel(reader, sight_of(match, seat), sight_of(match), URL, pictures=True)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_english_shows(game):
    match = slow_game(game, NAMES)
    for number, _ in enumerate(at_random(match)):
        assert not english_in(task_of(PSEUDO, sight_of(match)), NAMES)
        if number % 12 == 0:
            assert_translated(dm_of(PSEUDO, match, 0))
    assert_translated(dm_of(PSEUDO, match, 0))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_it_fits_with_the_longest_names_and_a_cut_always_has_its_button(game):
    match, cuts = slow_game(game, [f"{n}{'*' * 31}" for n in range(5)]), 0
    readers = cycle(READERS)
    for number, _ in enumerate(at_random(match)):
        if number % 20 or not match.table.waiting:
            continue
        seat = match.table.waiting[0]
        match.table.seats[seat].last_move = 1
        for shown in (match, in_uproar(match, seat)):
            hand = ephemeral_panel(ENGLISH, sight_of(shown, seat), sight_of(shown), URL)
            assert_within_limits(dm_of(next(readers), shown, seat))
            for screen in (dm_of(ENGLISH, shown, seat), hand):
                assert_within_limits(screen)
                is_cut = "Not all of it fits" in screen.text
                assert is_cut == (Action.MISSED in actions_of(screen))
                cuts += is_cut
    assert cuts


def test_a_story_that_is_cut_for_room_says_so():
    match = slow_game(GAMES["quest"], NAMES)
    seen = sight_of(match, 0)
    names = seat_names(ENGLISH, seen)
    assert not digest(ENGLISH, seen, sight_of(match), names, 500).is_cut
    assert digest(ENGLISH, seen, sight_of(match), names, 20).is_cut
