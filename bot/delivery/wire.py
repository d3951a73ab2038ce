"""A screen as the arguments of discord.py's send and edit calls."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

from bot.screens.controls import Control, custom_id
from bot.screens.screen import Button, Item, Link, Screen, Select

PICTURE_NAME = "table.jpg"

_STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}
_ROW, _BUTTON, _SELECT, _LINK_STYLE = 1, 2, 3, 5
_NO_MENTIONS = discord.AllowedMentions.none()


@dataclass(slots=True)
class _Layout:
    """All that discord.py asks of a finished View, which it sends but does not store."""

    rows: list[dict[str, Any]]
    __discord_ui_view__ = True
    timeout = None

    def to_components(self) -> list[dict[str, Any]]:
        return self.rows

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False


def arguments(screen: Screen) -> dict[str, Any]:
    """Every field is always given, since an edit keeps whichever ones it leaves out."""
    mentions = _NO_MENTIONS
    if screen.pings:
        users: list[discord.abc.Snowflake] = [discord.Object(user) for user in screen.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
    return {
        "content": screen.text,
        "embeds": [],  # the first release posted its results as embeds
        "view": _Layout(components(screen)),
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


def components(screen: Screen) -> list[dict[str, Any]]:
    return [
        {
            "type": _ROW,
            "components": [_select(row, screen.table)]
            if isinstance(row, Select)
            else [_button(button, screen.table) for button in row],
        }
        for row in screen.rows
    ]


def controls_of(message: discord.Message) -> list[Control]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    ids = (getattr(child, "custom_id", None) for row in rows for child in row.children)
    return [control for text in ids if text and (control := Control.parse(text))]


def shows(message: discord.Message, screen: Screen) -> bool:
    """False when a repeated nonce has brought back an earlier message instead of a new one."""
    posted = {control.custom_id for control in controls_of(message)}
    wanted = {item.get("custom_id") for row in components(screen) for item in row["components"]}
    return posted == wanted - {None} and message.content == screen.text


def _button(button: Button | Link, table: str) -> dict[str, Any]:
    if isinstance(button, Link):
        return {"type": _BUTTON, "style": _LINK_STYLE, "label": button.label, "url": button.url}
    return {
        "type": _BUTTON,
        "style": _STYLES[button.style],
        "label": button.label,
        "custom_id": custom_id(table, button.action, button.tag, button.argument),
        "disabled": button.disabled,
        **_emoji(button.emoji),
    }


def _select(select: Select, table: str) -> dict[str, Any]:
    return {
        "type": _SELECT,
        "custom_id": custom_id(table, select.action, select.tag, select.argument),
        "placeholder": select.placeholder,
        "min_values": select.least,
        "max_values": select.most,
        "disabled": select.disabled,
        "options": [_item(item) for item in select.items],
    }


def _item(item: Item) -> dict[str, Any]:
    described = {"description": item.description} if item.description else {}
    option = {"label": item.label, "value": item.value, "default": item.default}
    return {**option, **described, **_emoji(item.emoji)}


def _emoji(emoji: str | None) -> dict[str, Any]:
    return {"emoji": {"name": emoji}} if emoji else {}
