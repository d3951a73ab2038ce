import re

import pytest
from msgspec.structs import replace

from bot.screens.reader import ENGLISH
from bot.screens.registry import SCREENS
from bot.screens.table.log import events_of, pages
from bot.screens.table.seats import seat_names
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLES
from engine.games.registry import GAMES
from engine.records.replay import Glimpse, with_glimpses
from tests.bot.screens import NAMES
from tests.bot.screens.tables import at_random, begin, lobby_of, sight_of

HARD_VARIANTS = ("greed", "thorin", "bilbo", "tent")


def finished(game, variants=()):
    *_, match = at_random(begin(lobby_of(GAMES[game], NAMES[:3], variants)))
    return events_of(match.unsaved, match.table), sight_of(match, 0)


def whole(events, seen, **options):
    return "\n".join(reversed(pages(ENGLISH, events, seen, **options)))


def test_the_quests_pages_hold_its_whole_story_once_with_the_newest_first():
    events, seen = finished("quest")
    assert len(pages(ENGLISH, events, seen)) > 3
    assert whole(events, seen).split("\n") == SCREENS["quest"].story(
        ENGLISH, events, seen.view, seat_names(ENGLISH, seen)
    )


def test_hobbitons_log_is_the_same_whatever_was_lifted_or_hidden_and_wherever():
    events, seen = finished("hobbiton", HARD_VARIANTS)
    swaps = {"hole": 0, "face": "rune", "colour": "green", "depth": 0}

    def altered(event):
        if isinstance(event, ev.Missed):
            return replace(event, why="empty")
        return replace(event, **{k: v for k, v in swaps.items() if hasattr(event, k)})

    assert {ev.Lifted, ev.Hid, ev.Peeked} <= set(map(type, events))
    text = whole(events, seen)
    assert text == whole([altered(event) for event in events], seen)
    assert "keeps 1 Dwarf" in text
    assert not re.search(r"\b[A-D][1-4]\b", text)


def test_assisted_memory_logs_what_was_lifted_but_not_even_the_readers_own_peek():
    events, seen = finished("hobbiton", (*HARD_VARIANTS, "assisted"))
    assert any(isinstance(event, ev.Peeked) and event.seat == seen.seat for event in events)
    assert "lifts a 🔮 Rune" in whole(events, seen)
    assert pages(ENGLISH, events, seen) == pages(
        ENGLISH, [e for e in events if e.visible_to(None)], seen
    )


def test_open_secrets_tell_every_lift_and_peek_but_only_of_a_finished_game():
    events, seen = finished("hobbiton")
    text = whole(events, seen, secrets_open=True)
    peeks = [HOLES[event.hole] for event in events if isinstance(event, ev.Peeked)]
    assert re.findall(r" saw .* at (..)\.", text) == peeks != []
    assert "lifts a 🔮 Rune" in text
    running = begin(lobby_of(GAMES["hobbiton"], NAMES[:2]))
    with pytest.raises(AssertionError):
        pages(
            ENGLISH, events_of(running.unsaved, running.table), sight_of(running), secrets_open=True
        )


@pytest.mark.parametrize("game", GAMES)
def test_the_story_calls_the_same_moves_forced_or_given_up_as_the_log(game):
    *_, match = at_random(begin(lobby_of(GAMES[game], NAMES[:3])))
    story = events_of(with_glimpses(match, match.unsaved), match.table)
    told = [event for event in story if not isinstance(event, Glimpse)]
    assert story != told == events_of(match.unsaved, match.table)
