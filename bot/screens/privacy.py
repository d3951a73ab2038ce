"""What the bot stores about a person, and the way to be forgotten."""

from bot.screens.reader import Phrase, Reader
from bot.screens.screen import Action, Button, Link, Screen, cancel_button
from engine.services.retention import LOBBY_DAYS, SERVER_DAYS
from engine.storage.copies import KEPT_DAYS

HERE, EVERYWHERE = SCOPES = ("here", "everywhere")

_BUTTONS = {
    HERE: Phrase("Forget me in this server"),
    EVERYWHERE: Phrase("Forget me in every server"),
}
_QUESTIONS = {
    HERE: Phrase("**Be forgotten in this server?** This cannot be undone."),
    EVERYWHERE: Phrase("**Be forgotten in every server?** This cannot be undone."),
}
_DONE = {
    # Translators: the bot has erased their data. Word it to fit any gender.
    HERE: Phrase("You are forgotten in this server. If you play again, you start as a new player."),
    EVERYWHERE: Phrase(
        "You are forgotten in every server. If you play again, you start as a new player."
    ),
}
_STORED = (
    Phrase(
        "**What this bot stores about you**\n"
        "- Your Discord id, and your name in each server where you have sat at a table, or "
        "ended or voided a game as a moderator.\n"
        "- Your Discord language, beside that name, for the DMs that it sends you.\n"
        "- Whether it has seen you leave such a server.\n"
        "- Your games, private ones too: the channel, the moves and their times, standing orders, "
        "missed turns, the results and your ratings.\n"
        "- Whether you were removed from a lobby or a tournament.\n"
        "- Your points in each season, your lead over each opponent, and your titles.\n"
        "- Your daily games' results, the days on which you played, and whether you shared them.\n"
        "- The tournaments that you joined, with your name, check-in, tables and points, and any "
        "withdrawal or no-show.\n"
        "- Your id if you are invited, who invited whom, and whose invitations you declined.\n"
        "- Whether a lobby has told you of `/hobbit learn`.\n"
        "- The ids of the DMs that it sent you, and your `/hobbit preferences`.\n\n"
        "It cannot read what anyone writes.\n\n"
        "**For how long**"
    ),
    Phrase(
        "- Until you ask to be forgotten, or {n} day after the bot is removed from the server.",
        "- Until you ask to be forgotten, or {n} days after the bot is removed from the server.",
        n=SERVER_DAYS,
    ),
    Phrase(
        "- A lobby that never began goes within {n} day of closing.",
        "- A lobby that never began goes within {n} days of closing.",
        n=LOBBY_DAYS + 1,
    ),
    Phrase(
        "- The bot's own safety copies may keep it for {n} day more, and its operator's backups "
        "for longer.",
        "- The bot's own safety copies may keep it for {n} days more, and its operator's backups "
        "for longer.",
        n=KEPT_DAYS,
    ),
)


def stored(reader: Reader, user: int, policy_url: str | None) -> Screen:
    """The first page of `/hobbit privacy`."""
    buttons: list[Button | Link] = [
        Button(reader.text(label), Action.PRIVACY, scope) for scope, label in _BUTTONS.items()
    ]
    if policy_url:
        buttons.append(Link(reader.text("Privacy policy"), policy_url))
    return Screen("\n".join(map(reader.text, _STORED)), user, (tuple(buttons),))


def confirm_forgetting(reader: Reader, user: int, scope: str) -> Screen:
    effects = reader.text(
        "- You resign your running games, which count as lost, and leave your lobbies and "
        "tournaments.\n"
        "- Your id, name and language are erased, and with them your place on the leaderboard and "
        "your history. The games stay for the others, with a figure's name for yours.\n"
        "- Your private games, such as practice, are deleted.\n"
        "- Your daily results and streak are erased. If you have had today's try, a keyed hash "
        "of your id stays until the day closes, to prevent a second.\n"
        "- Your preferences are erased, unless another server still knows you.\n"
        "- Your invitations are withdrawn, and anyone whom you declined can ping you again.\n"
        "- Messages already posted on Discord stay, such as results."
    )
    yes = Button(reader.text("Yes, forget me"), Action.FORGET, scope, "danger")
    return Screen(
        f"{reader.text(_QUESTIONS[scope])}\n{effects}", user, ((yes, cancel_button(reader)),)
    )


def forgotten(reader: Reader, user: int, scope: str) -> Screen:
    return Screen(reader.text(_DONE[scope]), user)
