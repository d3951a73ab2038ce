"""Beginning a game, from a lobby or with none."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct

from engine.games.chance import Chance, derive_seed
from engine.games.edition import BaseEdition, Shelf
from engine.games.game import AI_LEVELS, Game
from engine.model import play
from engine.model.match import Match
from engine.model.policy import Kind
from engine.model.refusals import Reason, RefusalError
from engine.model.table import DEFAULT_LANGUAGE, Hidden, Options, Person, Seat, Table, new_tag


class Plan(Struct, frozen=True):
    """A game that begins with no lobby. The seed draws the seat order, as it does for any."""

    # One key is one table, whose id is made from it. Anyone can see an id, and a guess at its key
    # can be checked, so a key holds no secret and no user's id.
    key: str
    game: Game
    seed: str
    options: Options = Options()
    kind: Kind | None = None
    edition: BaseEdition | None = None  # in place of the one that the options name
    day: int | None = None
    tournament: str = ""
    language: str = DEFAULT_LANGUAGE
    in_doubt: tuple[int, ...] = ()  # players who may have been forgotten

    def __repr__(self) -> str:
        return "<Plan>"

    @property
    def table_id(self) -> str:
        return table_id_of(self.key)


def table_id_of(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:12]


def seat(
    plan: Plan, guild: int, channel: int, players: Sequence[Person | str], now: float
) -> Match:
    """A draft that is ready to `begin`. A string is an AI's level, and the first person hosts."""
    people = {player.id: player for player in players if isinstance(player, Person)}
    levels = [player for player in players if isinstance(player, str)]
    users = {person.user for person in people.values()}
    if not (users and len(users) + len(levels) == len(players) and set(levels) <= set(AI_LEVELS)):
        raise ValueError("A table needs a person, with nobody twice, and AI levels that exist.")
    if len(players) not in plan.game.seats_with_no_lobby:
        raise ValueError(f"{plan.game.id} is not for {len(players)} seats.")
    seats = [
        Seat(figure, ai=it) if isinstance(it, str) else Seat(figure, player=it.id, seen_at=now)
        for figure, it in enumerate(players)
    ]
    for one in seats:
        if one.player in plan.in_doubt:
            one.in_doubt, one.seen_at = True, 0
    host = next(iter(people))
    table = Table(
        plan.table_id, guild, channel, plan.game.id, plan.options, seats, host, now, kind=plan.kind
    )
    table.day, table.tournament, table.language = plan.day, plan.tournament, plan.language
    return Match(table, people, plan.edition, now=now)


def begin(match: Match, shelf: Shelf, seed: str, ai_seed: str | None = None) -> None:
    """Draw the seat order and deal. With no `ai_seed`, the seed decides the AI's choices too."""
    table, game = match.table, match.table.game
    match.edition = match.edition or shelf.find(game, table.options.edition)
    if match.edition is None:
        raise RefusalError(Reason.EDITION_GONE)
    require_components(game, match.edition, table.options.variants)
    table.edition_name = match.edition.name if table.options.edition else None
    match.hidden = Hidden(seed, ai_seed or derive_seed(f"{seed}/ai"))
    table.seats = list(Chance(seed).shuffled(table.seats, "seat order"))
    table.seed_hash = sha256(seed.encode()).hexdigest()
    table.rules_version = game.rules_version
    table.began_wall_time = match.now + match.downtime
    table.status, table.removed, table.former_seats = "playing", (), ()
    table.decision_tag, table.round_tag = new_tag(), new_tag()
    play.deal(match)


def require_components(game: Game, edition: BaseEdition, variants: Sequence[str]) -> None:
    for variant in game.lacking(edition):
        if variant in variants:
            raise RefusalError(Reason.NOT_IN_EDITION, game=game.id, variant=variant)
