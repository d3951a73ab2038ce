"""The pages around a game, at their fullest in each language, against the limits."""

from functools import cache
from itertools import count

import pytest

from bot.screens import setup
from bot.screens.daily.result import streak_parts
from bot.screens.languages import LANGUAGES
from bot.screens.lobby import invites
from bot.screens.private.practice import record_parts
from bot.screens.results import champions, history
from bot.screens.results.leaderboard import leaderboard
from bot.screens.results.review import review_page
from bot.screens.results.stats import stats
from bot.screens.tournament import calls, pages
from bot.screens.tournament.board import board
from engine.games.game import AI_LEVELS
from engine.games.registry import GAMES
from engine.model.daily import Streak
from engine.model.invites import A_LOBBY, AT_ONCE
from engine.model.ratings import Rating, Tier
from engine.model.server_settings import ServerSettings
from engine.model.table import Appeal, Invite, Person
from engine.model.tournament.state import TournamentView
from engine.storage import history as stored_history
from engine.storage.rankings import hall_of_fame, standings
from engine.storage.rankings.seasons import Title
from engine.storage.rankings.stats import Career, Meetings
from tests.bot.screens.tables import FIRST_USER as ID
from tests.bot.screens.tables import NOW, URL, at_random, begin, review_of, sight_of
from tests.bot.screens.test_limits import assert_within_limits, fullest_lobby
from tests.engine.model.tournament.test_progress import Run

# Escaping doubles each sign of the first, and Discord counts each of the second as two.
NAMES = ("<" * 32, "🧙" * 32)
MONTH = "2026-09"
CONTEST = hall_of_fame.Contest(ID, "season", MONTH, "hobbiton", NOW)


@pytest.fixture(params=LANGUAGES.readers)
def reader(request):
    return LANGUAGES.reader(request.param)


def fit(*screens):
    for screen in screens:
        assert_within_limits(screen)


def people(name, many):
    return [Person(n, ID + n, name) for n in range(1, many + 1)]


@cache
def finished(game_id):
    *_, match = at_random(begin(fullest_lobby(GAMES[game_id], "<")))
    return match, review_of(match, 0), review_of(match, None)


@pytest.mark.parametrize("game", GAMES)
def test_history_and_the_review(reader, game):
    match, *reviews = finished(game)
    games = [match.draft(match.now, 0) for _ in range(stored_history.PAGE)]
    for number, it in enumerate(games):
        it.table.id = f"{number:012}"
    query = stored_history.Query(game, ID, match.table.id)
    fit(
        history.history_page(reader, stored_history.Page(games, True, True), query, ID),
        history.finished_game_page(reader, sight_of(match, 0), query, True, NAMES[0]),
        *(review_page(reader, review) for review in reviews),
    )


@pytest.mark.parametrize("name", NAMES, ids=["escaped", "emoji"])
def test_leaderboards_and_champions(reader, name):
    *rows, own = [
        (9000 + it.id, standings.Standing(it.user, name, Tier.PROVISIONAL, 1000, 9999, 9999))
        for it in people(name, standings.PAGE_SIZE + 1)
    ]
    page, winners = standings.Page(900, 999, rows, own), people(name, 32)
    hall = hall_of_fame.Page(1, 99, [(CONTEST, winners)] * hall_of_fame.PAGE_SIZE)
    fit(
        *(
            leaderboard(reader, GAMES["hobbiton"], period, page, own[1].user, name)
            for period in (MONTH, standings.ALL_TIME)
        ),
        champions.announcement(reader, MONTH, [Title(game, winners, 999) for game in GAMES]),
        champions.hall_of_fame(reader, hall, ID),
    )


def test_stats(reader):
    levels, met = dict.fromkeys(AI_LEVELS, (9999, 9999)), Meetings(999, 999, 999)
    careers = [Career(it, Rating(games=999), 9999, 9999, levels, 999, 99, 99, met) for it in GAMES]
    more = [
        *champions.title_parts(reader, [CONTEST] * 99),
        *streak_parts(reader, Streak(999, 999)),
        *record_parts(reader, dict.fromkeys(GAMES, levels)),
    ]
    fit(stats(reader, NAMES[0], careers, ID, more))


@pytest.mark.parametrize("deleted", [(), (ID, ID + 20, ID + 21)], ids=["all there", "some gone"])
def test_setup_with_every_warning(reader, deleted):
    channels = tuple(range(ID, ID + setup.MOST_CHANNELS))
    lacks = [
        ("send_messages_in_threads", "embed_links", "attach_files"),
        ("send_messages_in_threads", "embed_links"),
        ("send_messages_in_threads", "attach_files"),
    ]
    to_play = {it: lacks[it % len(lacks)] for it in channels if it not in deleted}
    settings = ServerSettings(channels, "hobbiton", "relaxed", ID + 20, ID + 21, "pt_BR")
    faults = setup.Faults(frozenset(deleted), to_play, ("send_messages",), is_role_mute=True)
    fit(setup.setup_page(reader, ID, settings, faults))


def test_invitations(reader):
    match = fullest_lobby(GAMES["quest"], "<")
    table, guests = match.table, range(10, 10 + A_LOBBY)
    table.seats.pop()
    table.invites = [Invite(n, 1, "batch", "asked" if n % 2 else "declined") for n in guests]
    table.appeal = Appeal(ID, NOW)
    outcomes = dict(zip(count(ID), ("quiet", "removed", "bot", "shut_out", "unknown")))
    news = [reader.text(invites.DELAYED), *invites.outcome_lines(reader, outcomes)]
    seen, users = sight_of(match, 0), {n: ID + n for n in guests}
    fit(
        invites.invite_page(reader, seen, users, NAMES[1], news),
        invites.invitation(reader, seen, 1, range(ID, ID + AT_ONCE), URL),
        invites.appeal(reader, seen, URL),
        invites.declined(reader, ID, 1),
    )


@pytest.mark.parametrize("name", NAMES, ids=["escaped", "emoji"])
def test_a_tournament_from_sign_up_to_four_champions(reader, name):
    run, everyone = Run(32, length=1, starts_at=NOW), {it.id: it for it in people(name, 32)}
    seen = TournamentView(run.it, everyone)
    fit(
        board(reader, seen),
        calls.to_check_in(reader, seen),
        pages.organise(reader, run.it, ID),
        pages.entrants(reader, seen, ID),
        pages.rules(reader, "de", ID),
    )
    run = Run(32, length=1)
    seen = TournamentView(run.it, everyone)
    run.start()
    for _ in ("the round", "the final"):
        fit(
            board(reader, seen),
            calls.to_table(reader, seen, URL, len(run.it.rounds), 0),
            pages.confirm_removing(reader, seen, ID, 1),
            pages.confirm_withdrawing(reader, seen, ID + 1),
            pages.confirm_cancelling(reader, run.it, ID),
        )
        run.play(lambda players: [1, 1, 1, 1])
    assert len(run.it.champions) == 4
    fit(board(reader, seen), calls.champion(reader, seen, URL))
