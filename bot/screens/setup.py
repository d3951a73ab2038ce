"""The private page of `/hobbit setup`. It uses all five of a message's rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from bot.screens.language_menu import AUTOMATIC, GLOBE, language_items
from bot.screens.languages import LANGUAGES
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import title_of
from bot.screens.replies import permission_names
from bot.screens.screen import Action, Button, Item, Row, Screen, Select
from bot.screens.table.options import PACES
from engine.games.registry import GAMES
from engine.model.invites import APPEAL_EVERY
from engine.model.schedule import MINUTE
from engine.model.server_settings import ServerSettings

T = TypeVar("T")

MOST_CHANNELS = 10
MOST_WARNINGS = 3  # about permissions, so that the page always fits a message

MAY_NOT_SET_UP = Phrase("Only someone with Manage Server can set this bot up.")
SERVER_UNSEEN = Phrase("I cannot see this server's channels just now. Try again in a moment.")
NEVER_EVERYONE = Phrase("I never ping `@everyone`. Choose a role that people can opt in to.")
NOT_THERE = Phrase("That channel or role is gone, or cannot be used for this. Choose another.")


class Faults(NamedTuple):
    """What keeps a server's settings from working. Permissions go by discord.py's names."""

    deleted: frozenset[int]  # channels and roles
    to_play: Mapping[int, tuple[str, ...]]  # what the bot lacks, by channel
    to_announce: tuple[str, ...]
    is_role_mute: bool  # a mention of it would notify nobody


def setup_page(reader: Reader, user: int, settings: ServerSettings, faults: Faults) -> Screen:
    """A filled menu loses its label, so the text is numbered in the order of the rows."""
    lines = [
        reader.text("## Server setup"),
        *_game_channels(reader, settings, faults),
        *_announcements(reader, settings, faults),
        *_role(reader, settings, faults),
        _defaults(reader, settings),
        _language(reader, settings),
        reader.text("-# All of this is optional, and each change is saved at once."),
    ]
    return Screen("\n".join(lines), user, _rows(reader, settings, faults))


def _game_channels(reader: Reader, settings: ServerSettings, faults: Faults) -> Iterator[str]:
    channels = _existing(settings.channels, faults)
    if channels:
        yield reader.plural(
            "**1. Games** start only in {channels} and its threads.",
            "**1. Games** start only in {channels} and their threads.",
            len(channels),
            channels=[f"<#{channel}>" for channel in channels],
        )
    else:
        yield reader.text("**1. Games** can start in any channel.")
    if gone := len(settings.channels) - len(channels):
        yield _warning(
            reader.plural(
                "{n} chosen channel was deleted. Choose again, or press **Clear deleted**.",
                "{n} chosen channels were deleted. Choose again, or press **Clear deleted**.",
                gone,
            )
        )
    alike: dict[tuple[str, ...], list[int]] = {}
    for channel, missing in faults.to_play.items():
        alike.setdefault(missing, []).append(channel)
    for missing, some in [*alike.items()][:MOST_WARNINGS]:
        yield _lacks(reader, missing, some)


def _announcements(reader: Reader, settings: ServerSettings, faults: Faults) -> Iterator[str]:
    channel = settings.announcements
    if channel is None or channel in faults.deleted:
        yield reader.text("**2. Announcements** go where most games are played.")
    else:
        yield reader.text("**2. Announcements** go to {channel}.", channel=f"<#{channel}>")
    if channel in faults.deleted:
        gone = Phrase("Their channel was deleted. Choose another, or press **Clear deleted**.")
        yield _warning(reader.text(gone))
    elif channel and faults.to_announce:
        yield _lacks(reader, faults.to_announce, [channel])


def _role(reader: Reader, settings: ServerSettings, faults: Faults) -> Iterator[str]:
    role = settings.role
    if role is None or role in faults.deleted:
        yield reader.text("**3. No role** is pinged when a lobby wants players.")
    else:
        yield reader.plural(
            "**3. A host can ping** {role} for players, once in {n} minute at most.",
            "**3. A host can ping** {role} for players, once in {n} minutes at most.",
            APPEAL_EVERY // MINUTE,
            role=f"<@&{role}>",
        )
    if role in faults.deleted:
        gone = Phrase("The role was deleted. Choose another, or press **Clear deleted**.")
        yield _warning(reader.text(gone))
    elif faults.is_role_mute:
        mute = Phrase(
            "I cannot mention that role. In Server Settings, under Roles, turn on its "
            "**Allow anyone to @mention this role**."
        )
        yield _warning(reader.text(mute))


def _defaults(reader: Reader, settings: ServerSettings) -> str:
    game = title_of(GAMES[settings.default_game])
    if settings.pace is None:
        return reader.text(
            "**4.** `/hobbit start` opens **{game}**, at the pace last played in its channel.",
            game=game,
        )
    pace = PACES[settings.pace]
    return reader.text(
        "**4.** `/hobbit start` opens **{game}**, at the **{pace}** pace ({limit}).",
        game=game,
        pace=pace.name,
        limit=pace.limit,
    )


def _language(reader: Reader, settings: ServerSettings) -> str:
    if settings.language is None:
        return reader.text("**5. Each table** starts in its host's language.")
    # Translators: {language} is a language's own name, such as "Deutsch".
    return reader.text(
        "**5. Tables and announcements** are in **{language}**, unless a host changes a table's.",
        language=LANGUAGES.name(LANGUAGES.nearest(settings.language)),
    )


def _rows(reader: Reader, settings: ServerSettings, faults: Faults) -> tuple[Row, ...]:
    game, pace = settings.default_game, settings.pace
    pace_label = reader.text("Pace: as last played")
    if pace:
        pace_label = reader.text("Pace: {pace}", pace=PACES[pace].label)
    game_label = reader.text("Game: {game}", game=title_of(GAMES[game]))
    buttons = [
        Button(game_label, Action.SET_UP, f"game:{_after(game, [*GAMES])}"),
        Button(pace_label, Action.SET_UP, f"pace:{_after(pace or '', ['', *PACES])}"),
    ]
    if faults.deleted:
        buttons.append(Button(reader.text("Clear deleted"), Action.SET_UP, "tidy", "primary"))
    label = reader.text("Each host's language")
    by_host = Item(label, AUTOMATIC, emoji=GLOBE, default=settings.language is None)
    return (
        Select(
            reader.text("1. Channels for games"),
            Action.SET_UP,
            (),
            "channels",
            least=0,
            most=MOST_CHANNELS,
            of="places to play",
            chosen=_existing(settings.channels, faults),
        ),
        Select(
            reader.text("2. Channel for announcements"),
            Action.SET_UP,
            (),
            "announcements",
            least=0,
            of="text channels",
            chosen=_existing([settings.announcements], faults),
        ),
        Select(
            reader.text("3. Role to ping for players"),
            Action.SET_UP,
            (),
            "role",
            least=0,
            of="roles",
            chosen=_existing([settings.role], faults),
        ),
        tuple(buttons),
        Select(
            reader.text("5. Language"),
            Action.SET_UP,
            (by_host, *language_items(settings.language)),
            "language",
        ),
    )


def _lacks(reader: Reader, missing: Sequence[str], channels: Sequence[int]) -> str:
    return _warning(
        reader.plural(
            "I need {permissions} in {channels}. Allow that under Edit Channel, Permissions.",
            "I need {permissions} in {channels}. Allow that under Edit Channel, Permissions.",
            len(channels),
            permissions=permission_names(missing),
            channels=[f"<#{channel}>" for channel in channels],
        )
    )


def _warning(text: str) -> str:
    return f"⚠️ {text}"


def _existing(chosen: Sequence[int | None], faults: Faults) -> tuple[int, ...]:
    return tuple(it for it in chosen if it and it not in faults.deleted)


def _after(current: T, choices: Sequence[T]) -> T:
    return choices[(choices.index(current) + 1) % len(choices)]
