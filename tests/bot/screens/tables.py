"""Whole tables without Discord or a database, for the screens that show them."""

import random
from unittest.mock import patch

from engine.games.chance import derive_seed
from engine.games.edition import Shelf
from engine.games.game import visible
from engine.model import lobby, play
from engine.model.match import Match
from engine.model.table import Options, Person, Seat, Table
from engine.records.review import analyse, case_of
from engine.services.reviews import Review

NOW = 1_800_000_000
# As long as Discord's ids get.
FIRST_USER = CHANNEL = 10**19
URL = f"https://discord.com/channels/{CHANNEL}/{CHANNEL}/{CHANNEL}"


def lobby_of(game, names, variants=()):
    people = {n: Person(n, FIRST_USER + n, name) for n, name in enumerate(names, 1)}
    seats = [Seat(player - 1, player) for player in people]
    options = Options(variants=variants)
    table = Table("0123456789ab", CHANNEL, CHANNEL, game.id, options, seats, 1, NOW)
    return Match(table, people, now=NOW)


def begin(match, seed=0, edition=None):
    shelf, host = Shelf({"house": edition} if edition else {}), match.people[1].user
    lobby.set_edition(match, host, shelf, "house" if edition else None)
    with patch("engine.model.lobby.new_seed", return_value=derive_seed(f"tables/{seed}")):
        lobby.start(match, host, shelf)
    return match


def at_random(match, seed=0):
    """Stops before each move and after the last. The history gathers in `match.unsaved`."""
    chance, table = random.Random(seed), match.table
    while table.waiting:
        yield match
        seat = chance.choice(table.waiting)
        move = chance.choice(match.rules.moves(match.state, seat))
        play.move(match, match.user_at(seat), table.decision_tag, move)
        match.now += 10
    yield match


def sight_of(match, seat=None):
    return match.view_for(None if seat is None else match.user_at(seat), match.now, 0)


def review_of(match, seat):
    """Of a finished game. With no seat, it is a bystander's."""
    case = None if seat is None else case_of(match, match.unsaved, seat)
    events = visible((event for entry in match.unsaved for event in entry.events), None)
    return Review(sight_of(match, seat), events, seat, case and analyse(case))
