"""What the bot stores about a person, and the way to be forgotten."""

from bot.screens.reader import Reader
from bot.screens.screen import CANCEL, Action, Button, Link, Screen
from engine.services.retention import LOBBY_DAYS, SERVER_DAYS
from engine.storage.copies import KEPT_DAYS

HERE, EVERYWHERE = "here", "everywhere"
SCOPES = {HERE: "in this server", EVERYWHERE: "in every server"}

_STORED = f"""\
**What this bot stores about you**
- Your Discord id, and your name in each server where you have sat at a table, or \
ended or voided a game as a moderator.
- Whether it has seen you leave such a server.
- Your games: the channel, the moves and their times, the results and your ratings.
- The ids of the DMs that it sent you, and your `/hobbit preferences`.

It cannot read what anyone writes.

**For how long**
- Until you ask to be forgotten, or {SERVER_DAYS} days after the bot is removed from the server.
- A lobby that never began goes within {LOBBY_DAYS + 1} days of closing.
- The bot's own safety copies may keep it for {KEPT_DAYS} days more, and its operator's backups \
for longer."""


def stored(reader: Reader, user: int, policy_url: str | None) -> Screen:
    buttons: list[Button | Link] = [
        Button(f"Forget me {where}", Action.PRIVACY, scope) for scope, where in SCOPES.items()
    ]
    if policy_url:
        buttons.append(Link("Privacy policy", policy_url))
    return Screen(_STORED, user, (tuple(buttons),))


def confirm_forgetting(reader: Reader, user: int, scope: str) -> Screen:
    text = (
        f"**Be forgotten {SCOPES[scope]}?** This cannot be undone.\n"
        "- You resign your running games, which count as lost, and leave your lobbies.\n"
        "- Your id and name are erased, and with them your place on the leaderboard and your "
        "history. The games stay for the others, with a figure's name for yours.\n"
        "- Your DM and ping preferences are erased, unless another server still knows you.\n"
        "- Messages already posted on Discord stay, such as results."
    )
    return Screen(text, user, ((Button("Yes, forget me", Action.FORGET, scope, "danger"), CANCEL),))


def forgotten(reader: Reader, user: int, scope: str) -> Screen:
    text = f"You are forgotten {SCOPES[scope]}. If you play again, you start as a new player."
    return Screen(text, user)
