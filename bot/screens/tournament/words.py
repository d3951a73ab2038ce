"""What a tournament's screens share: its names, its buttons and its short answers."""

from collections.abc import Iterable
from enum import StrEnum

from bot.screens.markup import escape
from bot.screens.names import member_names
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Button, Link, Style
from engine.model.tournament.state import Tournament, TournamentView


class Verb(StrEnum):
    """The argument of a tournament's control. The values are in posted buttons."""

    JOIN = "join"
    LEAVE = "leave"  # the sign-up
    ASK_TO_WITHDRAW = "ask_withdraw"
    WITHDRAW = "withdraw"
    RULES = "rules"
    STANDINGS = "standings"
    # The rest are an organiser's.
    START = "start"
    ORGANISE = "organise"
    PACE = "pace"
    VARIANTS = "variants"
    ROUNDS = "rounds"
    DELAY = "delay"
    ENTRANTS = "entrants"
    CHOOSE = "choose"  # an entrant to remove; a menu's number follows
    REMOVE = "remove"  # the player follows
    REPOST = "repost"
    ASK_TO_CANCEL = "ask_cancel"
    CANCEL = "cancel"


ONLY_ORGANISERS = Phrase("Only someone with Manage Events or Manage Server can run a tournament.")
NEEDS_A_CHANNEL = Phrase(
    "A tournament's tables are threads, so open it in a text channel, and not in a thread."
)
NONE_OPEN = Phrase(
    "This server has no tournament just now. Someone with Manage Events or Manage Server can open "
    "one with this command."
)
CHECKED_IN = Phrase("You are checked in. I will ping you into your table's thread at the start.")
OPENED = Phrase(
    "The sign-up is open. **Organise** has the pace, the variants, the rounds and the start. "
    "To play as well, press **Join**."
)
DELAYED = Phrase("Discord is slow just now. The sign-up will appear in a moment.")
ALREADY_OPEN = Phrase("This server already has a tournament, and runs one at a time.")
# Translators: to leave a tournament.
WITHDRAW = Phrase("Withdraw", context="from a tournament")
WITHDRAWN = Phrase("You have withdrawn from the tournament.")
CANCELLED = Phrase("The tournament is cancelled.")
REPOSTED = Phrase("The tournament's message is now at the bottom of its channel.")
PINGS_ARE_OFF = Phrase(
    "You are in. Your pings are off, so watch the tournament's message for your table, or turn "
    "them on with `/hobbit preferences`."
)


def button(
    label: str, tournament_id: str, verb: Verb, style: Style = "secondary", detail: str = ""
) -> Button:
    argument = f"{verb}:{detail}" if detail else verb.value
    return Button(label, action_for(verb), argument, style, tag=tournament_id)


def action_for(verb: Verb) -> Action:
    is_anyones = list(Verb).index(verb) < list(Verb).index(Verb.START)
    return Action.TOURNAMENT if is_anyones else Action.ORGANISE


def standings_button(reader: Reader, tournament_id: str) -> Button:
    return button(reader.text("Standings"), tournament_id, Verb.STANDINGS, "primary")


def link_to(reader: Reader, url: str) -> Link:
    return Link(reader.text("To the tournament"), url)


def standings_link(reader: Reader, url: str) -> Link:
    return Link(reader.text("See the standings"), url)


def title(reader: Reader, tournament: Tournament) -> str:
    return reader.text("Tournament: {game}", game=SCREENS[tournament.game_id].title)


def table_name(reader: Reader, number: int) -> str:
    """Also its thread's. Tables count from 0."""
    return reader.text("Tournament table {number}", number=number + 1)


def round_name(reader: Reader, tournament: Tournament, number: int) -> str:
    """Rounds count from 1."""
    if number > tournament.length:
        return reader.text("The final")
    return reader.text("Round {number} of {rounds}", number=number, rounds=tournament.length)


def plain_names(reader: Reader, seen: TournamentView) -> dict[int, str]:
    """By player. They are users' text."""
    known = member_names(reader, {it.user: it.name for it in seen.people.values() if it.user})
    # Translators: in place of the name of someone whose data was erased. Word it to fit any gender.
    forgotten = reader.text("A forgotten player")
    return {it.id: known[it.user] if it.user else forgotten for it in seen.people.values()}


def names(reader: Reader, seen: TournamentView) -> dict[int, str]:
    """By player, for a message's text."""
    return {player: escape(name) for player, name in plain_names(reader, seen).items()}


def mentions(seen: TournamentView, players: Iterable[int]) -> tuple[list[str], tuple[int, ...]]:
    """How to name these players, and the users among them who want to be notified."""
    people = [seen.people[player] for player in players]
    named = [f"<@{it.user}>" for it in people if it.user]
    return named, tuple(it.user for it in people if it.user and it.pings)
