"""The short private answers to commands and clicks. A table's refusals are in `refusals.py`."""

from collections.abc import Iterable

from bot.screens.markup import shorten
from bot.screens.names import member_name
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS, title_of
from bot.screens.screen import Action, Button, Link, Screen
from engine.games.game import Game
from engine.games.registry import GAMES
from engine.model.table import Table

RESTARTING = Phrase("The bot is restarting, and your game is safe. Try again in a moment.")
UNKNOWN_CONTROL = Phrase("I do not know that button. `/hobbit table` shows the game as it stands.")
OTHER_TABLES_CONTROL = Phrase("That button belongs to a table somewhere else.")
NO_GAME_HERE = Phrase("There is no game in this channel. `/hobbit start` opens one.")
ONLY_PRACTICE_HERE = Phrase(
    "There is no public game in this channel. `/hobbit practice` brings back your practice game, "
    "and its **More** button lets you end it."
)
HAND_ELSEWHERE = Phrase("You have no seat in this channel. Your hand is at its own table:")
ONLY_IN_A_SERVER = Phrase("That works only in a server.")

MAY_NOT_POST = Phrase("You may not post here, so you cannot open a game here.")
MAY_NOT_OPEN_THREAD = Phrase(
    "You may not open a thread here, or not post in one. Try another channel."
)
OFFER_USED = Phrase("That offer is used. `/hobbit start` makes another.")
THREAD_REFUSED = Phrase("Discord would not open a thread. Try another channel.")
THREAD_DELAYED = Phrase(
    "Discord limits new threads here, so I will open yours as soon as it allows."
)
POST_REFUSED = Phrase("Discord will not let me post here. Try another channel.")
LOBBY_DELAYED = Phrase("Discord is slow just now. The lobby will appear as soon as it can.")
LOBBY_OPEN = Phrase("Your lobby is open. Press **Start** when everyone has joined.")
REMATCH_SEATED = Phrase("The lobby is open, and you have a seat in it.")
REMATCH_FULL = Phrase("A lobby is open already, but it is full. Its host can free a seat for you.")
REMATCH_JOINED = Phrase("A lobby was open already, so you have joined it.")

LEFT_LOBBY = Phrase("You have left the lobby.")
LOBBY_CLOSED = Phrase("The lobby is closed.")
MAY_NOT_CLOSE = Phrase("Only its host, or a moderator, can close this lobby.")
MAY_NOT_END = Phrase("Only the players, or a moderator who is not one, can end this game.")
CANCELLED = Phrase("Cancelled: nothing was changed.")
LEFT_GAME = Phrase("You have left the game.")
TABLE_HIDDEN = Phrase("Discord will not let me show the table, so its clock is stopped.")
NO_SECRETS = Phrase("You have no seat at this table, so it holds no secrets of yours.")
NO_LOG_YET = Phrase("This game has not begun, so it has no log.")

NOTHING_TO_SHARE = Phrase("You have no finished daily game of that day to share.")
ALREADY_SHARED = Phrase("You have already shared this result.")
NOT_SHARED = Phrase(
    "Discord did not confirm the post. If you cannot see it, press **Share** again."
)
STILL_SECRET = Phrase(
    "Others can still play this deal. Its review, story and record open ten minutes after its "
    "day ends, at 00:10 UTC, and `/hobbit history` has them."
)
NOT_IN_HISTORY = Phrase(
    "That is not a finished game that you can open. `/hobbit history` lists those."
)
FILE_REFUSED = Phrase("Discord did not take the file. Please try again in a moment.")
MAY_NOT_VOID = Phrase("Only someone with Manage Server can void a finished game.")
VOIDED = Phrase("The game is void. Ratings follow shortly.")
NOT_FORGOTTEN = Phrase(
    "That could not be saved. You may have left some games, but you are not forgotten yet. "
    "Please press the button again in a moment."
)

NOT_SAVED = Phrase("That could not be saved, so it did not happen. Please try again in a moment.")
WENT_WRONG = Phrase("Sorry, something went wrong on my side.")

# Translators: a permission. Use the name that Discord's own settings give it.
_PERMISSIONS = {
    "view_channel": Phrase("**View Channel**"),
    "send_messages": Phrase("**Send Messages**"),
    "send_messages_in_threads": Phrase("**Send Messages in Threads**"),
    "create_public_threads": Phrase("**Create Public Threads**"),
    "embed_links": Phrase("**Embed Links**"),
    "attach_files": Phrase("**Attach Files**"),
}


def failure(apology: Phrase, reference: str) -> Phrase:
    """`reference` is also in the log."""
    # Translators: {apology} is a whole sentence.
    return Phrase(
        "{apology}\n-# Whoever runs this bot can look up `{reference}`.",
        apology=apology,
        reference=reference,
    )


def too_fast(clicks: int, seconds: int) -> Phrase:
    return Phrase(
        "Easy now: that is over {n} click in {time}. Try again in a moment.",
        "Easy now: that is over {n} clicks in {time}. Try again in a moment.",
        n=clicks,
        time=Phrase("{n} second", "{n} seconds", n=seconds),
    )


def lacks_permissions(missing: Iterable[str]) -> Phrase:
    """From discord.py's names for them."""
    return Phrase(
        "I need {permissions} in this channel. Ask a moderator, or try another channel.",
        permissions=permission_names(missing),
    )


def permission_names(names: Iterable[str]) -> list[Phrase]:
    return [_PERMISSIONS[name] for name in names]


def not_a_game_channel(channels: Iterable[int]) -> Phrase:
    return Phrase(
        "This server keeps its games in {channels}. `/hobbit practice` works anywhere.",
        channels=[f"<#{channel}>" for channel in channels],
    )


def not_a_member(invite_link: str) -> Phrase:
    return Phrase(
        "I am not a member of this server, so I cannot host a game here. Someone with "
        "Manage Server can [invite me](<{link}>).",
        link=invite_link,
    )


def not_in_private_thread(bot: int) -> Phrase:
    return Phrase(
        "I am not in this private thread. Mention {bot} here to let me in, and try again.",
        bot=f"<@{bot}>",
    )


def too_many_threads(threads: int, minutes: int) -> Phrase:
    return Phrase(
        "You have opened {n} thread in {time}. Play in that, or try again later.",
        "You have opened {n} threads in {time}. Play in one of those, or try again later.",
        n=threads,
        time=Phrase("{n} minute", "{n} minutes", n=minutes),
    )


def record_too_large(megabytes: int) -> Phrase:
    return Phrase("This game's record is over {size} MB: too large.", size=megabytes)


def here_is_the_table(url: str) -> Phrase:
    return Phrase("Here is the table: {link}", link=url)


def welcome_back(misses: str) -> Phrase:
    # Translators: {misses} is whole sentences about the turns that they missed.
    return Phrase("Welcome back. {misses}", misses=misses)


def preferences(dms: bool, pings: bool, invitations: bool) -> Phrase:
    # Translators: whether DMs, pings or invitations are sent.
    state = {True: Phrase("on", context="preference"), False: Phrase("off", context="preference")}
    return Phrase(
        "DMs are **{dms}** and pings are **{pings}**, in every server. "
        "Invitations, which need pings, are **{invitations}**.\n"
        "-# Change them with this command's `dms`, `pings` and `invitations` options. "
        "Without DMs, **My hand** on the table shows your cards.",
        dms=state[bool(dms)],
        pings=state[bool(pings)],
        invitations=state[invitations and pings],
    )


def plain(reader: Reader, phrase: Phrase, user: int) -> Screen:
    """A phrase as a private message with no buttons."""
    return Screen(reader.text(phrase), user)


def lobby_elsewhere(reader: Reader, url: str, user: int) -> Screen:
    # Translators: a button. "It" is the lobby or the game that is in the way.
    link = Link(reader.text("Go to it"), url)
    return Screen(reader.text("Your lobby is open."), user, ((link,),))


def rematch_lobby(reader: Reader, news: Phrase, url: str, user: int) -> Screen:
    return Screen(reader.text(news), user, ((Link(reader.text("Go to the lobby"), url),),))


def channel_taken(
    reader: Reader, table: Table, url: str, user: int, in_thread: Game | None
) -> Screen:
    """`in_thread` is the game to offer in a new thread, if the user may open one."""
    buttons: tuple[Button | Link, ...] = (Link(reader.text("Go to the table"), url),)
    if in_thread:
        label = reader.text("Start in a new thread")
        buttons += (Button(label, Action.THREAD, in_thread.id, "primary"),)
    if table.status == "lobby":
        text = Phrase("This channel already has a lobby for {game}: {link}")
    else:
        text = Phrase("This channel already has a game of {game}: {link}")
    return Screen(reader.text(text, game=title_of(table.game), link=url), user, (buttons,))


def thread_name(reader: Reader, game: Game, host: str) -> str:
    # Translators: the name of a new thread.
    return reader.text("{game} with {host}", game=title_of(game), host=member_name(reader, host))


def games_on_offer(reader: Reader) -> str:
    """The description of `/hobbit` itself."""
    games = reader.any_of(reader.text(title_of(game)) for game in GAMES.values())
    # Translators: describes the `/hobbit` command. At most 70 characters.
    return shorten(reader.text("Play {games}", games=games), 100)


def genres(reader: Reader) -> str:
    """The description of the `game` option of `/hobbit start`."""
    # Translators: {id} is what a user types, such as "quest", and {genre} a few words about it.
    entry = Phrase("{id}: {genre}")
    return ". ".join(reader.text(entry, id=game, genre=SCREENS[game].genre) for game in GAMES)
