"""A tournament's private pages: its rules, its standings, withdrawing, and the organiser's."""

from bot.screens.labels import with_labels
from bot.screens.lobby.settings import option_item
from bot.screens.markup import as_label, moment
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Button, Item, Row, Screen, Select, cancel_button
from bot.screens.table.options import PACES
from bot.screens.tournament import board, words
from bot.screens.tournament.words import Verb, button
from engine.model.schedule import DAY, HOUR, MINUTE
from engine.model.tournament.sign_up import TIMED_PACES
from engine.model.tournament.state import ROUNDS, Tournament, TournamentView

DELAYS = (0, 15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, DAY, 2 * DAY, 7 * DAY)
_MENU_SIZE = 25

_RULES = (
    Phrase(
        "**Rounds.** Everyone plays in each round, in a thread, at a table of up to four. I ping "
        "you when your game begins. After the first round you meet people near you in the "
        "standings, and new ones where possible."
    ),
    Phrase(
        "**Points.** The places are worth 12, 8, 4 and 0 at a table of four; 12, 6 and 0 at a "
        "table of three; and 12 and 0 at a table of two. Those who share places share their "
        "points. Resigning or being absent is worth 0."
    ),
    Phrase(
        "**Ties.** Most outright wins comes first, then the higher average points of the "
        "opponents that you met, then a random order drawn at the start."
    ),
    Phrase(
        "**The final.** The best four play it, and its winner is the champion. If it is level, "
        "the earlier rounds decide. If those are level too, the title is shared."
    ),
    Phrase(
        "**Absence.** The usual clocks run. If you miss a turn and never move in that game, you "
        "are a no-show, and get no more seats. You can **Withdraw** at any time."
    ),
    Phrase(
        "**Unfinished games.** Players cannot pause a game or call it off. One that cannot go on "
        "ends after 10 minutes, or after a day at a slow pace. That game, like one that is "
        "voided or deleted, is a draw for those who were there, and 0 for the rest."
    ),
    Phrase("The games are in your history, and are rated as usual."),
    Phrase("-# Two people get three rated games together in 24 hours. An unrated table says so."),
)


def rules(reader: Reader, language: str, user: int) -> Screen:
    """`language` is the tournament's, in which the channel shows its buttons."""
    text = "\n\n".join(map(reader.text, _RULES))
    return Screen(with_labels(reader, text, language, [words.WITHDRAW]), user)


def standings(reader: Reader, seen: TournamentView, user: int, url: str) -> Screen:
    return Screen(board.text_of(reader, seen), user, ((words.link_to(reader, url),),))


def already_open(reader: Reader, key: str, user: int, url: str, is_organiser: bool) -> Screen:
    organise = [button(reader.text("Organise"), key, Verb.ORGANISE)] * is_organiser
    return Screen(reader.text(words.ALREADY_OPEN), user, ((words.link_to(reader, url), *organise),))


def confirm_withdrawing(reader: Reader, seen: TournamentView, user: int) -> Screen:
    tournament, player = seen.tournament, seen.player_of(user)
    lines = [reader.text("Withdraw from the tournament? You cannot come back into it.")]
    if any(it.verdict is None and player in it.players for it in tournament.current):
        lines.append(reader.text("You also resign the game that you are in, and rank last in it."))
    label = reader.text(words.WITHDRAW)
    row = (button(label, tournament.id, Verb.WITHDRAW, "danger"), cancel_button(reader))
    return Screen(" ".join(lines), user, (row,))


def organise(reader: Reader, tournament: Tournament, user: int) -> Screen:
    key = tournament.id
    lines = [f"**{words.title(reader, tournament)}**", board.terms(reader, tournament)]
    if tournament.is_signing_up and tournament.starts_at:
        starts_at = tournament.starts_at
        lines.append(
            reader.text(
                "It starts {time} ({when}).", time=moment(starts_at, "f"), when=moment(starts_at)
            )
        )
    buttons = (
        button(reader.text("Remove someone"), key, Verb.ENTRANTS),
        button(reader.text("Post it again"), key, Verb.REPOST),
        button(reader.text("Cancel the tournament"), key, Verb.ASK_TO_CANCEL, "danger"),
    )
    menus = _settings(reader, tournament) if tournament.is_signing_up else []
    return Screen("\n".join(lines), user, (*menus, buttons))


def entrants(reader: Reader, seen: TournamentView, user: int) -> Screen:
    tournament, names = seen.tournament, words.plain_names(reader, seen)
    players = sorted(tournament.remaining, key=lambda player: names[player].casefold())
    items = [Item(as_label(names[player]), str(player)) for player in players]
    menus = [
        Select(
            reader.text("Choose someone"),
            Action.ORGANISE,
            tuple(items[first : first + _MENU_SIZE]),
            f"{Verb.CHOOSE}:{first}",
            tag=tournament.id,
        )
        for first in range(0, len(items), _MENU_SIZE)
    ]
    text = reader.text("Who is to be removed?") if items else reader.text("Nobody has joined yet.")
    return Screen(text, user, (*menus, _back(reader, tournament)))


def confirm_removing(reader: Reader, seen: TournamentView, user: int, player: int) -> Screen:
    tournament, name = seen.tournament, words.names(reader, seen)[player]
    text = Phrase("Remove **{name}**? They cannot join this tournament again.")
    if not tournament.is_signing_up:
        text = Phrase(
            "Remove **{name}**? They can finish a game that they are in, but get no more seats, "
            "and cannot be the champion."
        )
    remove = button(reader.text("Remove"), tournament.id, Verb.REMOVE, "danger", str(player))
    return Screen(reader.text(text, name=name), user, ((remove, *_back(reader, tournament)),))


def confirm_cancelling(reader: Reader, tournament: Tournament, user: int) -> Screen:
    lines = [reader.text("Cancel the tournament? It will have no champion.")]
    if not tournament.is_signing_up:
        lines.append(reader.text("Its unfinished games go on as ordinary games."))
    cancel = button(reader.text("Cancel the tournament"), tournament.id, Verb.CANCEL, "danger")
    return Screen(" ".join(lines), user, ((cancel, *_back(reader, tournament)),))


def _back(reader: Reader, tournament: Tournament) -> tuple[Button]:
    return (button(reader.text("Back"), tournament.id, Verb.ORGANISE),)


def _settings(reader: Reader, tournament: Tournament) -> list[Row]:
    options, screens = tournament.options, SCREENS[tournament.game_id]

    def menu(placeholder: str, verb: Verb, items: list[Item], least: int = 1) -> Select:
        most = 1 if least else len(items)
        return Select(
            placeholder, Action.ORGANISE, tuple(items), verb.value, least, most, tournament.id
        )

    paces = [
        Item(
            reader.text("Pace: {pace}", pace=PACES[pace].name),
            pace,
            reader.text(PACES[pace].description),
            default=pace == options.pace,
        )
        for pace in TIMED_PACES
    ]
    variants = [
        option_item(reader, screens.variants[it.id], it.id, it.id in options.variants)
        for it in tournament.game.variants
    ]
    rounds = [
        Item(
            reader.plural("{n} round and a final", "{n} rounds and a final", n),
            str(n),
            default=n == tournament.length,
        )
        for n in ROUNDS
    ]
    delays = [Item(_delay(reader, delay), str(delay)) for delay in DELAYS]
    return [
        menu(reader.text("Pace"), Verb.PACE, paces),
        *[menu(reader.text("Variants: none"), Verb.VARIANTS, variants, 0)] * bool(variants),
        menu(reader.text("Rounds"), Verb.ROUNDS, rounds),
        menu(reader.text("Change when it starts"), Verb.DELAY, delays),
    ]


def _delay(reader: Reader, seconds: int) -> str:
    if seconds >= DAY:
        return reader.plural("In {n} day", "In {n} days", seconds // DAY)
    if seconds >= HOUR:
        return reader.plural("In {n} hour", "In {n} hours", seconds // HOUR)
    if seconds:
        return reader.plural("In {n} minute", "In {n} minutes", seconds // MINUTE)
    return reader.text("When an organiser presses Start")
