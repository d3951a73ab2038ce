import asyncio

import pytest

from bot.screens.screen import Action
from engine.model import lobby
from engine.model.schedule import DAY
from engine.model.table import Visitor
from engine.storage import messages, privacy
from engine.storage.errors import StorageError
from tests.club import controls, is_over, links, said, text_of, whispered
from tests.cogs.privacy.traces import (
    HERE,
    YES,
    another_server,
    ask,
    begin_in,
    everything,
    forget,
    on_disk,
)
from tests.tournament import Cup

NAME = "Lobelia"
NAMELESS_IN_A_SEAT = (
    "SELECT 1 FROM seats JOIN players ON players.id = player JOIN tables ON tables.id = table_id"
    " WHERE user IS NULL AND resigned_at IS NULL AND ending IS NULL"
)


@pytest.fixture
def lobelia(club):
    """The second member, with a name long enough to search bytes for."""
    club.members[1] = club.member(NAME)
    return club.members[1]


async def test_the_page_says_what_is_kept_and_links_the_operators_policy(club):
    page = await club.command(club.ann, "privacy")
    assert "Your Discord id" in whispered(page) and "30 days" in whispered(page)
    assert links(club.private(club.ann)[-1]) == []

    club.settings = club.settings.model_copy(update={"privacy_url": "https://example.org/p"})
    await club.restart()
    await club.command(club.ann, "privacy")

    assert links(club.private(club.ann)[-1]) == ["https://example.org/p"]


async def test_nothing_changes_without_the_confirmation(club):
    await club.begin("quest")
    before = everything(club)["players"], club.stored()
    await ask(club, club.ben)
    page = club.private(club.ben)[-1]
    assert "cannot be undone" in text_of(page)
    assert "do not know" in said(await club.forge(club.ben, page, f"h::forget::{club.ann.id}"))
    assert (everything(club)["players"], club.stored()) == before


async def test_no_trace_is_left_on_disk_or_in_memory_and_they_can_come_back(club, lobelia):
    finished, waiting = (club.guild.create_text_channel(name) for name in ("old", "waiting"))
    await club.command(lobelia, "preferences", pings=False)
    await club.begin("quest", channel=finished)
    await club.command(club.ann, "leave", finished)
    await club.press_private(club.ann, "Resign", finished)
    await club.open("hobbiton", channel=waiting)
    await club.begin("quest", people=3)
    (old_self,) = club.sql("SELECT id FROM players WHERE user = ?", lobelia.id)
    traces = [NAME, lobelia.id, lobelia.user.dm_channel.id]
    assert on_disk(club.settings.database, *traces) == traces
    assert NAME in text_of(club.board())

    await forget(club, lobelia)

    assert "You are forgotten in every server" in text_of(club.private(lobelia)[-1])
    assert on_disk(club.settings.database, *traces) == []
    assert NAME not in text_of(club.board()) + text_of(club.board(waiting))
    assert "resigned" in text_of(club.board())
    assert not [dm for dm in club.dms(lobelia) if controls(dm, Action.MOVE)]
    shown = club.bot.publisher._cache.values()
    matches = [*club.bot.tables._cache.values(), *(it.source.match for it in shown)]
    held = repr(
        [
            [match.people for match in matches],
            [(it.group.posted, [dm.audience for dm in it._dms.values()]) for it in shown],
        ]
    )
    assert str(club.ann.id) in held
    assert [trace for trace in traces if str(trace) in held] == []

    await club.skip(is_over)
    assert on_disk(club.settings.database, *traces) == []
    await club.press(lobelia, "Join", waiting)
    assert NAME in text_of(club.board(waiting))
    (new_self,) = club.sql("SELECT id FROM players WHERE user = ?", lobelia.id)
    assert new_self != old_self
    assert club.sql("SELECT * FROM standings WHERE player = ?", *new_self) == []


@pytest.mark.parametrize("people", [2, 3])
async def test_a_losing_player_cannot_escape_by_being_forgotten(club, people):
    await club.begin("hobbiton", people=people)
    await club.get_going()
    match = await club.match()
    seat = match.seat_of(club.ben.id)

    await forget(club, club.ben)
    if people == 3:
        await club.confirm(club.cat, "leave", "Resign")

    placings = (await club.bot.tables.get(match.table.id)).table.result.placings
    loser, winner = placings[seat], placings[match.seat_of(club.ann.id)]
    assert (loser.forfeit, winner.won) == ("resigned", True)
    assert loser.rating[1] < winner.rating[1] and winner.rating[0] < winner.rating[1]


async def test_only_their_own_rows_change(club):
    await club.begin("quest", people=3)
    await club.skip(is_over)
    await club.command(club.ann, "preferences", dms=False)
    ((player,),) = club.sql("SELECT id FROM players WHERE user = ?", club.ben.id)
    before = everything(club)

    await forget(club, club.ben)

    after = everything(club)
    changed = {name: before[name] ^ after[name] for name in before if name != "unpublished"}
    assert {row[0] for row in changed.pop("players")} == {player}
    assert {row[1] for row in changed.pop("messages")} == {f"dm:{player}"}
    assert {row[:2] for row in changed.pop("wake_ups")} == {("scrub", "")}
    assert before["standings"] and not any(changed.values())


async def test_in_one_server_leaves_the_others_and_the_preferences_alone(club):
    channel, ann, ben = await another_server(club)
    await club.command(club.ben, "preferences", pings=False)
    await begin_in(club, channel, ann, ben)
    await club.begin("quest")

    await forget(club, club.ben, HERE)

    assert await club.match() is None
    assert (await club.match(channel)).seat_of(ben.id) is not None
    assert club.sql("SELECT guild FROM players WHERE user = ?", ben.id) == [(channel.guild.id,)]
    assert club.sql("SELECT user FROM preferences") == [(ben.id,)]

    await forget(club, club.ben)

    assert await club.match(channel) is None
    assert on_disk(club.settings.database, ben.id) == []


async def test_when_it_stops_half_way_the_same_button_finishes_it_after_a_restart(
    club, monkeypatch
):
    def fail(*_):
        raise StorageError("The disk is full.")

    await club.begin("quest", people=3)
    with monkeypatch.context() as patch:
        patch.setattr(privacy, "erase", fail)
        assert "not forgotten yet" in said(await forget(club, club.ben))
    await club.restart()
    assert (await club.match()).seat_of(club.ben.id) is None
    assert on_disk(club.settings.database, club.ben.id)

    await club.press_private(club.ben, YES)

    assert on_disk(club.settings.database, club.ben.id) == []
    assert "Ben" not in text_of(club.board())


@pytest.mark.parametrize("rival", ["join", "start"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.unhurried
async def test_a_racing_join_or_start_leaves_nobody_nameless_in_a_seat(club, rival, order):
    await club.open("quest", people=3)
    if rival == "join":
        await club.press(club.ben, "Leave")
    tables, table_id = club.bot.tables, (await club.match()).table.id

    with club.env.time_context():
        race = (
            tables.act_as(Visitor(club.ben.id, "Ben"), table_id, lobby.join)
            if rival == "join"
            else tables.act(table_id, lobby.start, club.ann.id, tables.shelf)
        )
        await asyncio.gather(*[race, club.bot.privacy.forget(club.ben.id, None)][::order])
    await club.env.settle()

    assert club.sql(NAMELESS_IN_A_SEAT) == []
    is_back = (rival, order) == ("join", -1)
    assert ((await club.match()).seat_of(club.ben.id) is not None) == is_back
    assert bool(on_disk(club.settings.database, club.ben.id)) == is_back


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.unhurried
async def test_a_racing_join_of_a_tournament_comes_wholly_before_or_after(club, lobelia, order):
    cup = Cup(club, people=1)
    await cup.open()

    with club.env.time_context():
        join = club.bot.tournaments.join(cup.stored.id, Visitor(lobelia.id, NAME))
        await asyncio.gather(*[join, club.bot.privacy.forget(lobelia.id, None)][::order])
    await club.env.settle()

    is_back = order == -1
    assert len(cup.stored.entrants) == 1 + is_back
    assert (NAME in cup.shown) == bool(on_disk(club.settings.database, lobelia.id)) == is_back


async def test_a_dm_that_was_on_its_way_is_not_recorded_afterwards(club):
    await club.begin("quest", people=3)
    match = await club.match()
    slot = f"dm:{match.table.seats[match.seat_of(club.ben.id)].player}"
    posted = (await club.bot.database.read(messages.of_owner, match.table.id))[slot]
    await forget(club, club.ben)

    await club.bot.database.write(messages.change, match.table.id, {slot: posted})

    assert on_disk(club.settings.database, posted.channel) == []


@pytest.mark.parametrize("game", ["quest", "hobbiton"])
async def test_the_result_that_it_brings_about_does_not_name_them(club, lobelia, game):
    await club.begin(game)
    await club.get_going()
    before = len(club.env.http_requests)

    await forget(club, lobelia)

    (result,) = club.results()
    assert "Ann" in text_of(result)
    public = "\n".join(map(text_of, club.public()))
    assert NAME not in public and str(lobelia.id) not in public
    assert NAME not in repr(club.env.http_requests[before:])  # not even for a moment


async def test_a_moderator_and_someone_turned_away_leave_no_trace_either(club, lobelia):
    moderator = club.moderator()
    await club.open("quest", people=3)
    await club.press(club.ann, "Settings")
    await club.press_private(club.ann, "Seats")
    await club.choose_seat(club.ann, NAME)
    await club.press_private(club.ann, "Free the seat")
    await club.press(club.ann, "Start")
    await club.confirm(moderator, "end", "End the game")
    traces = [NAME, lobelia.id, moderator.id]
    assert on_disk(club.settings.database, *traces) == traces

    await forget(club, lobelia)
    await forget(club, moderator)

    assert on_disk(club.settings.database, *traces) == []


@pytest.mark.parametrize("has_played", [True, False])
async def test_preferences_go_once_no_server_knows_their_owner(club, has_played):
    await club.command(club.ben, "preferences", pings=False)
    if has_played:
        await club.begin("hobbiton")
    await club.env.advance_time(2 * DAY)
    assert club.sql("SELECT user FROM preferences") == [(club.ben.id,)]

    await forget(club, club.ben, HERE)

    assert on_disk(club.settings.database, club.ben.id) == []
