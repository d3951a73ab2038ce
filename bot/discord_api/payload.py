"""A screen as the arguments of discord.py's send and edit calls."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from typing import Any

import discord
from msgspec.structs import asdict

from bot.screens.controls import Control, custom_id
from bot.screens.screen import Button, Link, Screen, Select

PICTURE_NAME = "table.jpg"
_TEXT = [discord.ChannelType.text, discord.ChannelType.news]
CHANNEL_TYPES = {
    "text channels": _TEXT,
    "places to play": [*_TEXT, discord.ChannelType.forum, discord.ChannelType.voice],
}


def arguments(screen: Screen) -> dict[str, Any]:
    """Every field is always given, since an edit keeps whichever ones it leaves out."""
    mentions = discord.AllowedMentions.none()
    if screen.pings:
        users: list[discord.abc.Snowflake] = [discord.Object(user) for user in screen.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if screen.pinged_role:
        mentions.roles = [discord.Object(screen.pinged_role)]
    return {
        "content": screen.text,
        "embeds": [],  # the first release posted its results as embeds
        "view": view_of(screen),
        "allowed_mentions": mentions,
    }


@contextmanager
def upload(data: bytes, name: str, description: str | None = None) -> Iterator[discord.File]:
    """discord.py ties a file's buffer in a cycle, which holds the data until it is closed."""
    with (
        BytesIO(data) as buffer,
        closing(discord.File(buffer, name, description=description)) as file,
    ):
        yield file


def view_of(screen: Screen) -> discord.ui.View:
    """For layout alone. It is stopped, so discord.py stores nothing and routes no click to it."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        for control in [row] if isinstance(row, Select) else row:
            view.add_item(_item(control, screen.table, number))
    view.stop()
    return view


def controls_of(message: discord.Message) -> list[Control]:
    """The bot's own buttons and menus on a message."""
    return [control for text in _ids(message.components) if (control := Control.parse(text))]


def shows(message: discord.Message, screen: Screen) -> bool:
    """Whether a message has this screen's text and controls."""
    has_text = message.content in (screen.text, screen.unpictured or screen.text)
    return has_text and _ids(message.components) == _ids([view_of(screen)])


def _ids(rows: Iterable[Any]) -> list[str]:
    items = (item for row in rows for item in getattr(row, "children", ()))
    return [item.custom_id for item in items if getattr(item, "custom_id", None)]


def _item(control: Button | Link | Select, table: str, row: int) -> discord.ui.Item[Any]:
    if isinstance(control, Link):
        return discord.ui.Button(label=control.label, url=control.url, row=row)
    name = custom_id(table, control.action, control.tag, control.argument)
    if isinstance(control, Button):
        return discord.ui.Button(
            style=discord.ButtonStyle[control.style],
            label=control.label,
            emoji=control.emoji,
            custom_id=name,
            disabled=control.disabled,
            row=row,
        )
    menu: dict[str, Any] = {
        "placeholder": control.placeholder,
        "min_values": control.least,
        "max_values": control.most,
        "custom_id": name,
        "disabled": control.disabled,
        "row": row,
    }
    if control.of == "items":
        options = [discord.SelectOption(**asdict(item)) for item in control.items]
        return discord.ui.Select(options=options, **menu)
    menu["default_values"] = [discord.Object(it) for it in control.chosen]
    if control.of == "members":
        return discord.ui.UserSelect(**menu)
    if control.of == "roles":
        return discord.ui.RoleSelect(**menu)
    return discord.ui.ChannelSelect(channel_types=CHANNEL_TYPES[control.of], **menu)
