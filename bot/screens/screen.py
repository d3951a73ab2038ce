"""A message as plain data, before anything of Discord's is involved."""

from collections.abc import Hashable, Iterable
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from bot.screens.reader import Reader
from engine.games.game import Concealed

Style = Literal["primary", "secondary", "success", "danger"]

MOST_ROWS, ROW_WIDTH = 5, 5
CONTENT_LIMIT, ALT_LIMIT = 2000, 999
LABEL_ROOM = 30  # the visible characters of a button that fills a phone's row
CONFIRMED = "yes"  # as the argument of a confirmation's button


class Action(StrEnum):
    """What a control does. The values are in posted buttons, so they never change."""

    MOVE = "m"  # the argument is the move
    PICK = "pick"  # a select whose values spell a move
    ANSWER = "answer"  # in advance; an empty argument takes the answer back
    ORDER = "order"  # a menu of standing orders
    HAND = "hand"
    HELP = "help"
    MORE = "more"
    BACK = "back"
    JOIN = "join"
    LEAVE = "leave"
    ADD_AI = "ai"
    START = "start"
    SETTINGS = "settings"
    SET = "set"
    PAUSE = "pause"
    RESUME = "resume"
    RESIGN = "resign"
    END = "end"
    ASK = "ask"  # for a confirmation; the argument is the action to confirm
    THREAD = "thread"
    HINT = "hint"
    LOG = "log"
    MISSED = "missed"  # the Log since one's last move; any argument counts pages back
    GAMES = "games"  # the argument is the page
    RULES = "rules"
    LEARN = "learn"  # the argument is the game
    REMATCH = "rematch"
    LEADERBOARD = "board"
    HALL_OF_FAME = "fame"  # the argument is the page, and any tag the announced month
    HISTORY = "history"
    STORY = "story"
    REVIEW = "review"  # on a screen that has no table, the argument is one
    RECORD = "record"
    VOID = "void"
    PRIVACY = "privacy"  # asks before forgetting
    FORGET = "forget"
    CANCEL = "cancel"  # closes a confirmation
    AGREE = "agree"  # the tag is a vote's
    OPPOSE = "oppose"  # declines or withdraws; the tag is that of one or two votes
    ACCEPT = "accept"  # the tag is a lobby's terms
    LENGTH = "length"  # the argument is the form of the game that the button leads to
    POSITION = "position"
    PRACTICE = "practice"  # made by `practice_button`
    PRACTICE_OPTIONS = "drill"  # the argument is the choice so far, and a menu's tag what it sets
    PRACTISE_AS = "begin"  # the argument is the choice, and the tag the open game that it ends
    PAGE = "page"  # the argument is the game's key for it; with a tag, it is part of a decision
    DAILY = "daily"  # any argument is the day of a try that is given up for today's
    INVITE = "invite"  # opens the host's page
    SEND_INVITES = "guests"
    RESTRICT = "restrict"  # the argument is 1 to admit only those who are invited, or else 0
    APPEAL = "appeal"  # pings the server's role
    TAKE_UP = "come"  # Join, on a message that is not the lobby
    DECLINE = "decline"
    LIFT_DECLINE = "lift"  # the argument is the player who had sent the invitation
    SET_UP = "setup"  # the argument is the server's setting, with a button's new value for it
    SHARE = "share"  # the argument is the day of a daily game
    TOURNAMENT = "tournament"  # the tag is a tournament, and the argument a `Verb`
    ORGANISE = "organise"  # the same, for what only its organisers may do


class Button(Struct, frozen=True):
    """A click on it comes back as its action, its argument and its tag."""

    label: str
    action: Action
    argument: str = ""
    style: Style = "secondary"
    emoji: str | None = None
    disabled: bool = False
    tag: str = ""  # of the decision; the table's screens fill it in


class Link(Struct, frozen=True):
    """A button that opens an address."""

    label: str
    url: str


class Item(Struct, frozen=True):
    """One choice in a `Select`."""

    label: str
    value: str
    description: str | None = None
    emoji: str | None = None
    default: bool = False


class Select(Struct, frozen=True):
    """A menu, which takes a whole row."""

    placeholder: str
    action: Action
    items: tuple[Item, ...]
    argument: str = ""
    least: int = 1
    most: int = 1
    tag: str = ""
    disabled: bool = False
    # Discord fills any menu that is not of items, and its values are then ids.
    of: Literal["items", "members", "roles", "text channels", "places to play"] = "items"
    chosen: tuple[int, ...] = ()  # the ids that such a menu starts with


Row = tuple[Button | Link, ...] | Select


class Picture(Struct, frozen=True):
    """A value from `bot.scenes`, and the same in words."""

    scene: Hashable  # all that the drawing shows, so equal scenes are one upload
    alt: str


class Screen(Concealed, frozen=True):
    """One message. It has no embed, since people can turn those off, and would then see nothing."""

    text: str
    audience: int | None  # the one user who may see it; None for everyone
    rows: tuple[Row, ...] = ()
    table: str = ""
    picture: Picture | None = None
    pings: tuple[int, ...] = ()
    pinged_role: int | None = None
    redraw_at: float | None = None  # when it goes out of date by itself
    unpictured: str = ""  # the longer text that it needs if its picture cannot be shown


def in_rows(buttons: Iterable[Button | Link]) -> tuple[Row, ...]:
    row = tuple(buttons)
    return tuple(row[start : start + ROW_WIDTH] for start in range(0, len(row), ROW_WIDTH))


def cancel_button(reader: Reader) -> Button:
    return Button(reader.text("Cancel"), Action.CANCEL)
