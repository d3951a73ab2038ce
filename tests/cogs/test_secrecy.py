"""Secrets reach only their owner, judged by every request that the real bot makes."""

import json
import logging
import random
import re
import sys
from collections import defaultdict
from itertools import count

import pytest
from msgspec.structs import replace
from simcord.backend.errors import BackendError

from bot.logs import TALKATIVE_LIBRARIES, set_up_logging
from bot.screens.controls import custom_id
from bot.screens.hobbiton.tokens import EMOJI
from bot.screens.screen import Action
from engine.games.game import put
from engine.games.hobbiton.parts import HOLE_INDEX, HOLES
from engine.model import play
from tests import private as private_table
from tests.club import Club, controls, open_club

CHANNEL = "the channel"
EPHEMERAL = 64
SEED = "5eed" * 8
PANEL_MARKS = {
    "quest": (":bid:", "Your cards: ", "You bid **", "Pass on my turn", "else pass"),
    "hobbiton": ("You saw ", "Nothing is secret now", "You hold "),
}


def is_ephemeral(backend, channel, message):
    try:
        return bool(backend.get_message(channel, message).flags & EPHEMERAL)
    except BackendError:
        return False


def destination(club, request):
    """Who can read a request, and where, by Discord's rules. Whatever is in doubt is public."""
    backend, body = club.env.backend, request.json or {}
    names = {member.id: member.user.name for member in club.members}
    dms = {member.user.dm_channel.id: member.user.name for member in club.members}
    match request.path.strip("/").split("/"):
        case ["users", "@me", "channels"]:
            return names[int(body["recipient_id"])], "dm"
        case ["channels", channel, *_] if int(channel) in dms:
            return dms[int(channel)], "dm"
        case ["interactions" | "webhooks", _, token, *rest]:
            click = backend.interactions[backend.interaction_tokens[token]]
            name = names[click.user_id]
            if rest == ["callback"] and "data" not in body:
                return name, "acknowledgement"
            if click.channel_id in dms:
                return name, "dm"
            if rest:
                message = int(rest[-1]) if rest[-1].isdigit() else click.message_id
                private = is_ephemeral(backend, click.channel_id, message)
            else:
                answered_in_public = not click.ephemeral and click.message_id not in (
                    None,
                    click.source_message_id,
                )
                private = body.get("flags", 0) & EPHEMERAL and not answered_in_public
            if private:
                return name, "ephemeral"
    return CHANNEL, "public"


def heard(club, since=0):
    """Requests by reader and place. Only the order within one place is fixed."""
    streams = defaultdict(list)
    for request in club.env.http_requests[since:]:
        body = json.dumps(request.json, ensure_ascii=False)
        streams[destination(club, request)].append(f"{request.method} {request.path} {body}")
    return streams


def renumbered(requests):
    """Discord's ids come from one counter, in the order that concurrent requests arrive."""
    ids = defaultdict(count().__next__)
    return [re.sub(r"\d{17,}", lambda id: f"#{ids[id[0]]}", request) for request in requests]


def readers_who_can_tell(one, other):
    return {place[0] for place in {*one, *other} if one.get(place) != other.get(place)}


@pytest.fixture
def run(tmp_path):
    """Play a script on a new bot, with nothing left to chance. `rig` alters the deal."""
    numbers = count()

    async def run(game, script, rig=lambda match: match.state):
        chance, deal = random.Random(0), play.deal

        def rigged_deal(match):
            deal(match)
            match.state = rig(match)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("secrets.token_hex", lambda size: chance.randbytes(size).hex())
            patch.setattr("secrets.randbits", chance.getrandbits)
            patch.setattr("engine.model.lobby.new_seed", lambda: SEED)
            patch.setattr(play, "deal", rigged_deal)
            async with open_club(tmp_path / f"{next(numbers)}.db") as club:
                await club.begin(game, people=3)
                await script(club)
                return {place: renumbered(sent) for place, sent in heard(club).items()}

    return run


async def open_panel(club, member):
    board = club.board()
    await member.click(board, custom_id=controls(board, Action.HAND)[0].custom_id)


async def look_around(club):
    """Three players and a bystander open every page, are pinged, and sit through a restart."""
    for member in club.members[:4]:
        await open_panel(club, member)
        await club.press(member, "Help")
        await club.press(member, "More")
    for member in club.members[:3]:
        await member.slash(club.channel, "hobbit hand")
    await club.env.advance_time(25)
    await club.restart()
    await club.dan.slash(club.channel, "hobbit table")


async def press(actor, message, argument):
    await actor.click(message, custom_id=Club.custom_id(message, argument))


async def press_in_dm(club, member, argument):
    await press(member.user, club.dms(member)[-1], argument)


def bidding(*anns_places):
    async def script(club):
        for member in club.members[:3]:
            await open_panel(club, member)
        for place in anns_places:
            await press_in_dm(club, club.ann, f"bid:{place}")
        await press_in_dm(club, club.ben, "bid:0")
        await look_around(club)

    return script


def give_ann_another_hand(match):
    state, seats = match.state, match.table.seats
    seat = next(n for n, seat in enumerate(seats) if match.people[seat.player].name == "Ann")
    hand, cards = state.hands[seat], state.deck.cards
    return replace(
        state,
        hands=put(state.hands, seat, tuple(sorted(cards[:5]))),
        deck=replace(state.deck, cards=hand + cards[5:]),
    )


def turn_every_pile_over(match):
    state = match.state
    deck, tiles = (replace(pile, cards=pile.cards[::-1]) for pile in (state.deck, state.tiles))
    turned = replace(state, deck=deck, tiles=tiles, stack=state.stack[::-1])
    assert deck != state.deck and tiles != state.tiles and turned.stack != state.stack
    return turned


async def test_a_hand_and_a_pending_bid_show_only_to_their_owner_and_the_decks_to_nobody(run):
    usual = await run("quest", bidding(0))

    assert readers_who_can_tell(usual, await run("quest", bidding(4))) == {"Ann"}
    other_hand = await run("quest", bidding(0), give_ann_another_hand)
    assert readers_who_can_tell(usual, other_hand) == {"Ann"}
    other_order = await run("quest", bidding(0), turn_every_pile_over)
    assert readers_who_can_tell(usual, other_order) == set()


async def test_a_daily_deal_shows_to_nobody_even_after_a_try_is_over(run):
    def script(hole):
        async def script(club):
            await club.command(club.dan, "daily")
            table = club.private(club.dan)[-1]
            (first, *_) = controls(table, Action.MOVE)
            await press(club.dan, table, first.argument)
            await press(club.dan, club.private(club.dan)[-1], f"lift:{hole}")
            pages = (Action.HELP, Action.POSITION, Action.LOG, Action.STORY, Action.RECORD)
            for action in (*pages, Action.END, *pages):
                await club.forge(club.dan, table, custom_id(first.table, action, "", ""))
                await club.env.advance_time(1)  # for the throttle
            assert club.sql("SELECT ending FROM daily_tries") == [("ended",)]
            await club.command(club.dan, "history")

        return script

    def daily_among(face):
        return lambda match: two_hobbits_among(face)(match) if match.table.day else match.state

    runes = await run("hobbiton", script("D4"), daily_among("rune"))
    food = await run("hobbiton", script("D4"), daily_among("food"))
    assert readers_who_can_tell(runes, food) == set()
    lifted = await run("hobbiton", script("D3"), daily_among("food"))
    assert readers_who_can_tell(food, lifted) == {"Dan"}


async def test_nobody_else_can_tell_that_a_bid_was_changed(run):
    once, thrice = await run("quest", bidding(0)), await run("quest", bidding(4, 2, 0))
    assert once[CHANNEL, "public"] == thrice[CHANNEL, "public"]
    assert readers_who_can_tell(once, thrice) == {"Ann"}


async def test_nobody_else_can_tell_whether_or_how_a_card_was_answered_in_advance(run):
    owners = set()

    def answering(*answers):
        async def script(club):
            match = await club.play(until=lambda match: len(match.state.queue) > 1)
            (owner,) = (m for m in club.members if m.id == match.user_at(match.state.queue[1]))
            owners.add(owner.user.name)
            await owner.user.click(club.dms(owner)[-1], label="Help")
            for answer in answers:
                await press_in_dm(club, owner, answer)
            await look_around(club)

        return script

    attempts = await run("quest", answering("attempt"))
    passes = await run("quest", answering("pass"))
    assert readers_who_can_tell(attempts, passes) == owners
    silent = await run("quest", answering())
    assert silent[CHANNEL, "public"] == attempts[CHANNEL, "public"]
    assert readers_who_can_tell(attempts, silent) == owners


async def test_nobody_else_can_tell_whether_a_standing_order_is_set_or_at_what_odds(run):
    def ordering(*orders):
        async def script(club):
            await club.ann.user.click(club.dms(club.ann)[-1], label="Help")
            for order in orders:
                panel = club.dms(club.ann)[-1]
                (menu,) = controls(panel, Action.ORDER)
                await club.ann.user.select(panel, [order], custom_id=menu.custom_id)
            await look_around(club)

        return script

    bold = await run("quest", ordering("odds:20"))
    assert readers_who_can_tell(bold, await run("quest", ordering("odds:90"))) == {"Ann"}
    assert readers_who_can_tell(bold, await run("quest", ordering())) == {"Ann"}


def two_hobbits_among(face):
    """The first hole in reach and D4 hold a Hobbit on top. Every other token is `face`."""

    def rig(match):
        state = match.state
        first = match.rules.moves(state, state.active)[0].removeprefix("go:")
        piles = [[replace(token, face=face) for token in pile] for pile in state.piles]
        for hole in (first, "D4"):
            pile = piles[HOLE_INDEX[hole]]
            pile[-1] = replace(pile[-1], face="hobbit")
        return replace(state, piles=tuple(map(tuple, piles)))

    return rig


@pytest.mark.parametrize("peeks", [False, True])
async def test_unlifted_tokens_show_to_nobody_but_one_who_peeks(run, peeks):
    peekers = set()

    async def script(club):
        (member,) = await club.awaited()
        await press(member, club.board(), controls(club.board(), Action.MOVE)[0].argument)
        await press(member, club.board(), "lift:D4")
        if peeks:
            await press(member, club.board(), "peek:D3")
            peekers.add(member.user.name)
        await look_around(club)

    runes = await run("hobbiton", script, two_hobbits_among("rune"))
    dwarves = await run("hobbiton", script, two_hobbits_among("dwarf"))
    assert readers_who_can_tell(runes, dwarves) == peekers


async def test_a_practice_game_shows_its_hand_to_its_player_and_the_rest_to_nobody(
    run, monkeypatch
):
    monkeypatch.setattr("cogs.practice.new_seed", lambda: SEED)

    async def script(club):
        await club.command(club.dan, "practice")
        for label in ("Hint", "Help", "Road", "More", "Log", "Options"):
            await club.press_private(club.dan, label)
        await club.restart()
        await club.command(club.dan, "practice")

    def in_private(rig):
        return lambda match: match.state if match.table.policy.is_public else rig(match)

    def another_hand(match):
        state, (seat,) = match.state, match.table.people
        return replace(state, hands=put(state.hands, seat, tuple(sorted(state.deck.cards[:5]))))

    usual = await run("quest", script)
    other_hand = await run("quest", script, in_private(another_hand))
    assert readers_who_can_tell(usual, other_hand) == {"Dan"}
    assert {place for name, place in usual if name == "Dan"} == {"acknowledgement", "ephemeral"}
    other_order = await run("quest", script, in_private(turn_every_pile_over))
    assert readers_who_can_tell(usual, other_order) == set()


@pytest.mark.parametrize("game", PANEL_MARKS)
async def test_a_lesson_reaches_only_its_learner_and_its_tips_know_nothing_hidden(run, game):
    async def script(club):
        await club.command(club.dan, "learn", game=game)
        for label in ("Help", "More", "Log"):
            await club.press_private(club.dan, label)

    def another_order(match):
        if match.table.policy.is_public:
            return match.state
        state = match.state
        if game == "quest":
            return replace(state, deck=replace(state.deck, cards=state.deck.cards[::-1]))
        return replace(state, piles=state.piles[::-1])

    usual = await run(game, script)
    assert [place for place, sent in usual.items() if re.search("🎓 (?!New to)", str(sent))] == [
        ("Dan", "ephemeral")
    ]
    assert readers_who_can_tell(usual, await run(game, script, another_order)) == set()


async def test_a_peek_shows_on_a_private_table(club, monkeypatch):
    deal = play.deal

    def rigged_deal(match):
        match.table.seats.sort(key=lambda seat: not seat.player)
        deal(match)
        match.state = two_hobbits_among("rune")(match)

    monkeypatch.setattr(play, "deal", rigged_deal)
    monkeypatch.setattr("cogs.practice.new_seed", lambda: SEED)
    await club.command(club.ann, "practice", game="hobbiton")
    first = controls(private_table.table_of(club, club.ann), Action.MOVE)[0].argument
    with club.holding_frames():
        for move in (first, "lift:D4", "peek:D3"):
            await press(club.ann, private_table.table_of(club, club.ann), move)
        (table,) = club.private(club.ann)
        assert re.search(r"You saw .*Rune.* at \*\*D3", table.content)
        await club.env.advance_time(3)
        assert "You saw" in private_table.table_of(club, club.ann).content


@pytest.fixture
def debug_log(caplog, monkeypatch):
    """Logging as the real process sets it up at DEBUG, undone afterwards."""
    for name in (None, *TALKATIVE_LIBRARIES):
        caplog.set_level(logging.DEBUG, name)
    with monkeypatch.context() as patch:
        patch.setattr(logging.getLogger(), "handlers", [])
        patch.setattr(logging.getLogger("discord.client"), "filters", [])
        patch.setattr(sys, "excepthook", sys.excepthook)
        set_up_logging("DEBUG")
    logging.captureWarnings(False)
    return caplog


def secrets_of(match):
    """Patterns for the seeds, and for any hand however it is punctuated."""
    yield from (match.hidden.seed, match.hidden.ai_seed)
    for hand in getattr(match.state, "hands", ()):
        yield r"(?<!\d)" + r"\D+".join(map(str, hand)) + r"(?!\d)"


def peeks_in(text, match):
    peeks = filter(None, getattr(match.state, "peeks", ()))
    return [peek for peek in peeks if peek.face in text.lower()]


def holes_shown_face_up(request):
    rows = (request.json or {}).get("components", ())
    buttons = (button for row in rows for button in row["components"])
    return {b["label"][:2] for b in buttons if b.get("emoji", {}).get("name") in EMOJI.values()}


@pytest.mark.parametrize("game", PANEL_MARKS)
async def test_a_bystander_and_the_log_see_no_secret_in_a_whole_game(club, debug_log, game):
    revisions, private, face_up = [], [], set()
    requests = len(club.env.http_requests)
    await club.open(game, people=2, ai=1)
    club.bot.tables.listeners.append(revisions.append)
    await club.press(club.ann, "Start")
    logged, step = 0, count()

    while revisions[-1].table.status != "over":
        number = next(step)
        assert number < 1000
        if number % 25 == 0:
            for member in (club.ann, club.ben, club.dan):
                await open_panel(club, member)
            await club.press(club.dan, "More")
        if number % 60 == 20:
            await club.ben.slash(club.channel, "hobbit hand")
            await club.dan.slash(club.channel, "hobbit table")
        await club.move((await club.awaited())[0], by_dm=number % 10 > 0)

        public = []
        for (reader, _), sent in heard(club, requests).items():
            (private if reader in ("Ann", "Ben") else public).extend(sent)
        log = [debug_log.handler.format(record) for record in debug_log.records[logged:]]
        text = "\n".join(public + log)
        assert not [mark for mark in PANEL_MARKS[game] if mark in text]
        for match in revisions:
            assert not [secret for secret in secrets_of(match) if re.search(secret, text)]
            assert not peeks_in(" ".join(r.getMessage() for r in debug_log.records[logged:]), match)
        if game == "hobbiton":
            shown = set().union(*map(holes_shown_face_up, club.env.http_requests[requests:]))
            assert shown <= {HOLES[hole] for match in revisions for hole in match.state.lifted}
            face_up |= shown
        requests, logged = len(club.env.http_requests), len(debug_log.records)
        del revisions[:-1]

    # What was looked for was there to be found.
    owners_saw = "\n".join(private)
    assert all(mark in owners_saw for mark in PANEL_MARKS[game])
    assert face_up or game == "quest"
    assert "ended (played)" in debug_log.text
    hidden = revisions[-1].hidden
    assert hidden.seed not in owners_saw and hidden.ai_seed not in owners_saw
