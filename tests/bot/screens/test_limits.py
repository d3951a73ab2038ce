"""Every kind of message, at the fullest tables, against Discord's limits.

The languages take turns through each game, so that one more costs almost no time.
"""

import random
from itertools import cycle

import pytest
from msgspec.structs import replace

from bot.discord_api import payload
from bot.screens import privacy
from bot.screens.languages import LANGUAGES
from bot.screens.lobby.settings import settings
from bot.screens.markup import length
from bot.screens.reader import ENGLISH
from bot.screens.results.review import review_page
from bot.screens.rules import rules_page, topics
from bot.screens.table import more, votes
from bot.screens.table.board import board
from bot.screens.table.fit import Text, fitted
from bot.screens.table.log import events_of, log_page, pages
from bot.screens.table.notice import notice
from bot.screens.table.pages import game_page
from bot.screens.table.panel import dms_closed, panel
from bot.screens.table.position import position_page
from bot.screens.table.result import result
from engine.games.edition import built_in
from engine.games.game import Choice
from engine.games.quest.parts import Ability, ShortRoad, Space, TravelCard
from engine.games.quest.view import HeldAbility
from engine.games.registry import GAMES
from engine.model.lobby import seat_tag
from engine.model.table import Notice, Vote, new_tag
from tests.bot.screens.tables import (
    FIRST_USER,
    URL,
    at_random,
    begin,
    lobby_of,
    review_of,
    sight_of,
)
from tests.engine.games.quest.first_edition import FIRST_EDITION

SIGNS = ("<", "_", "🧙")
READERS = [*LANGUAGES.readers.values()]


def assert_within_limits(screen):
    assert 0 < length(screen.text) <= 2000
    assert length(screen.unpictured) <= 2000
    assert screen.picture is None or length(screen.picture.alt) <= 1024
    rows = [row["components"] for row in payload.view_of(screen).to_components()]
    assert len(rows) <= 5
    assert all(1 <= len(row) <= 5 for row in rows)
    parts = [part for row in rows for part in row]
    ids = [part["custom_id"] for part in parts if "url" not in part]
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    for part in parts:
        if "label" in part:
            assert 1 <= length(part["label"]) <= 80
            continue
        assert length(part["placeholder"]) <= 150
        if (options := part.get("options")) is None:  # Discord fills it
            continue
        assert part["min_values"] <= part["max_values"] <= len(options) <= 25
        assert len({option["value"] for option in options}) == len(options)
        for option in options:
            assert all(1 <= length(option.get(k, "-")) <= 100 for k in ("label", "description"))


def wordy_quest(sign):
    edition, name = FIRST_EDITION, sign * 32

    def wordy(cards):
        return tuple(replace(card, name=name, flavour=sign * 100) for card in cards)

    def wordy_leg(leg):
        spaces = (Space(9, 9, 9, 9, ring=True), Space(-9, -9, -9, -9, ring=True)) * 7
        cards = {"events": wordy(leg.events), "cards": wordy(leg.cards[:3])}
        return replace(leg, name=name, adventure=name, spaces=spaces, **cards)

    legs = tuple(map(wordy_leg, edition.legs))
    short = ShortRoad(edition.smaug_steps, edition.tiles, legs[::3])
    return replace(edition, name=name, legs=legs, short=short)


def wordy_hobbiton(sign):
    edition, name = built_in(GAMES["hobbiton"]), sign * 32
    return replace(edition, name=name, shapes=tuple(replace(s, name=name) for s in edition.shapes))


WORDY = {"quest": wordy_quest, "hobbiton": wordy_hobbiton}


def fullest_lobby(game, sign):
    """Only one of the signs plays the short form, which would cut the others' games short."""
    variants = tuple(v.id for v in game.variants if v.id != game.short_form or sign == SIGNS[0])
    match = lobby_of(game, [sign * 32] * game.seats[-1], variants)
    for seat, level in zip(match.table.seats, cycle(game.levels)):
        seat.level = level
    return match


def in_uproar(match, present):
    """Everyone else is away, both votes are open, and the clock made the last moves."""
    shown = match.draft(match.now, 0)
    table, seats = shown.table, tuple(range(len(match.table.seats)))
    for number, seat in enumerate(table.seats):
        seat.away = number != present
    table.votes = dict.fromkeys(("pause", "end"), Vote(seats[1:], match.now + 60, new_tag()))
    table.notice = Notice("last_call", seats, seats, 1)
    shown.recent = tuple(replace(entry, maker="timeout") for entry in match.recent)
    return shown


def screens_in_play(match, seat, reader=ENGLISH):
    public, own = sight_of(match), sight_of(match, seat)
    yield from (
        board(reader, public),
        panel(reader, own, URL),
        more.help_page(reader, own),
        more.more(reader, own),
        position_page(reader, own),
    )
    yield from (
        votes.confirm_resigning(reader, own),
        votes.confirm_ending(reader, own),
        dms_closed(reader, own),
    )
    for key in ("road", "road:0:0", "road:tracks", "choices"):
        yield from filter(None, [game_page(reader, own, key)])
    if match.table.notice:
        yield notice(reader, public, URL)
    for move in match.rules.moves(match.state, seat)[-1:]:
        yield more.hint(reader, own, Choice(move))


@pytest.mark.parametrize("is_wordy", [False, True], ids=["built in", "wordy"])
@pytest.mark.parametrize("sign", SIGNS)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_message_of_a_random_game_is_within_the_limits(game, sign, is_wordy):
    seed, match = SIGNS.index(sign), fullest_lobby(game, sign)
    match.table.edition_name = sign * 32
    chosen, editions = seat_tag(match.table, match.table.seats[1]), {"house": sign * 32}
    for reader in READERS:
        assert_within_limits(board(reader, sight_of(match)))
        for page in ("options", "seats", "figure", "language"):
            assert_within_limits(settings(reader, sight_of(match, 0), page, editions, chosen))

    begin(match, seed, WORDY[game.id](sign) if is_wordy else None)
    chance, readers = random.Random(seed), cycle(READERS)
    for _ in at_random(match, seed):
        if match.table.waiting and (match.table.moves < 100 or chance.random() < 0.3):
            seat = chance.choice([match.table.waiting[0], chance.randrange(game.seats[-1])])
            shown = in_uproar(match, seat) if chance.random() < 0.7 else match
            for screen in screens_in_play(shown, seat, next(readers)):
                assert_within_limits(screen)

    seen, events = sight_of(match, 0), events_of(match.unsaved, match.table)
    review = review_of(match, 0)
    for reader in READERS:
        for screen in (
            board(reader, sight_of(match)),
            panel(reader, seen, URL),
            result(reader, sight_of(match), events),
            review_page(reader, review),
        ):
            assert_within_limits(screen)
    for secrets_open in (False, True):
        reader = READERS[(2 * seed + secrets_open + is_wordy) % len(READERS)]
        told = pages(reader, events, seen, secrets_open=secrets_open)
        longest = told.index(max(told, key=length))
        assert_within_limits(log_page(reader, events, seen, longest, secrets_open=secrets_open))


@pytest.mark.parametrize("code", LANGUAGES.readers)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_page_of_the_rules_fits_a_phone(game, code):
    """A translation may be 40% longer."""
    for topic in topics(game):
        page = rules_page(reader := LANGUAGES.reader(code), game, topic, FIRST_USER)
        assert_within_limits(page)
        assert length(page.text) <= (650 if reader is ENGLISH else 910)


@pytest.mark.parametrize("code", LANGUAGES.readers)
def test_the_longest_pages_away_from_a_table_fit(code):
    reader = LANGUAGES.reader(code)
    assert_within_limits(privacy.stored(reader, FIRST_USER, URL))
    for scope in privacy.SCOPES:
        assert_within_limits(privacy.confirm_forgetting(reader, FIRST_USER, scope))


def test_a_crowded_panel_gives_up_names_and_flavour_but_not_the_decision():
    match = begin(fullest_lobby(GAMES["quest"], "<"), edition=wordy_quest("<"))
    held = (HeldAbility("w" * 25, Ability(20, 20, 20, True)),) * 7
    hoarder = replace(match.state.dwarves[0], abilities=held)
    match.state = replace(match.state, dwarves=(hoarder, *match.state.dwarves[1:]))
    for _ in at_random(match):
        view = sight_of(match).view
        if (
            any(view.has_bid[1:])
            and not view.has_bid[0]
            and isinstance(view.event_card, TravelCard)
        ):
            break

    screen = panel(ENGLISH, sight_of(in_uproar(match, 0), 0), URL)

    assert_within_limits(screen)
    assert " — *" not in screen.text
    assert "…" in screen.text
    assert "7 Abilities" in screen.text
    assert "①" in screen.text
    assert "**Press a card to bid in secret.**" in screen.text


def test_text_that_nothing_else_can_shorten_loses_its_story_and_then_its_longest_line():
    story = fitted(ENGLISH, lambda reader: Text(["top"], ["a" * 1000, "b" * 1000], ["end"]))
    assert story.split("\n") == ["top", "b" * 1000, "", "end"]
    cut = fitted(ENGLISH, lambda reader: Text(["top", "🧙" * 5000], ["story"], ["end"]))
    assert cut.split("\n") == ["top", "🧙" * 995 + "…", "end"]
