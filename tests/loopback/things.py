"""Guilds, channels, messages and interactions, and the JSON that stands for each."""

import asyncio
import secrets
import time
from collections import defaultdict, deque
from itertools import count

from bot.screens.controls import Control
from bot.screens.screen import Action
from tests.loopback.limits import Bucket

BOT_ID = 42
EPHEMERAL, LOADING = 64, 128
TEXT, DM, THREAD, PRIVATE_THREAD = 0, 1, 11, 12
# The bot's invite, and reading history.
PERMISSIONS = 309237697536 | 1 << 16
LONG_AGO = "2020-01-01T00:00:00+00:00"

_DISCORD_EPOCH = 1420070400000
_serials = count()


def snowflake():
    """It holds the time, from which the bot works out a token's age."""
    return (int(time.time() * 1000) - _DISCORD_EPOCH) << 22 | next(_serials) % (1 << 22)


def user_json(user, name):
    return {"id": str(user), "username": name, "discriminator": "0", "avatar": None}


def member_json(user, permissions=PERMISSIONS):
    details = {"roles": [], "joined_at": LONG_AGO, "flags": 0, "deaf": False, "mute": False}
    return {"user": user, "permissions": str(permissions), **details}


BOT = {**user_json(BOT_ID, "hobbit"), "bot": True}


class Guild:
    def __init__(self):
        self.id = snowflake()
        self.channels = {}
        self.members = set()

    def json(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(PERMISSIONS)}
        return {
            "id": str(self.id),
            "name": "The Shire",
            "owner_id": "1",
            "unavailable": False,
            "member_count": len(self.members) + 1,
            "roles": [everyone],
            "members": [member_json(BOT)],
            "channels": [c.json() for c in self.channels.values() if c.type == TEXT],
            "threads": [c.json() for c in self.channels.values() if c.type == THREAD],
        }


class Channel:
    def __init__(self, guild, parent=None, recipient=None, name="games"):
        self.id = snowflake()
        self.guild, self.parent, self.recipient = guild, parent, recipient
        self.type = DM if recipient else THREAD if parent else TEXT
        self.name = name
        self.members, self.archives_after = set(), 1440  # of a thread; in minutes
        self.messages = {}
        self.ephemerals = defaultdict(deque)  # by user
        self.buckets = defaultdict(Bucket)  # by route
        self.app_permissions = PERMISSIONS

    @property
    def public(self):
        return [message for message in self.messages.values() if message.audience is None]

    @property
    def boards(self):
        """Public messages with a lobby's or a game's live buttons."""
        return [m for m in self.public if m.controls(Action.MORE, Action.SETTINGS)]

    @property
    def board(self):
        return next(reversed(self.boards), None)

    @property
    def results(self):
        return [message for message in self.public if message.controls(Action.STORY)]

    def json(self):
        basics = {"id": str(self.id), "type": self.type}
        if self.recipient:
            return {**basics, "recipients": [self.recipient.json]}
        basics |= {"guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            return {**basics, "position": 0, "permission_overwrites": []}
        state = {
            "archived": False,
            "auto_archive_duration": self.archives_after,
            "archive_timestamp": LONG_AGO,
        }
        return {
            **basics,
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT_ID),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": state,
        }


class Message:
    def __init__(self, channel, audience=None, flags=0, author=BOT):
        self.id = snowflake()
        self.channel, self.flags, self.author = channel, flags, author
        self.audience = channel.recipient.id if channel.recipient else audience
        self.content, self.embeds, self.components, self.attachments = "", [], [], []
        self.version = 0

    def __repr__(self):
        return f"<Message {self.id} for {self.audience or 'all'}: {self.text!r}>"

    @property
    def is_ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        embedded = (e[part] for e in self.embeds for part in ("title", "description") if part in e)
        return "\n".join([self.content, *embedded]).strip()

    @property
    def items(self):
        return [item for row in self.components for item in row["components"]]

    @property
    def enabled(self):
        return [item for item in self.items if "custom_id" in item and not item.get("disabled")]

    @property
    def labels(self):
        return [item["label"] for item in self.enabled if "label" in item]

    def controls(self, *actions):
        """The enabled controls with one of these actions."""
        parsed = (Control.parse(item["custom_id"]) for item in self.enabled)
        return [control for control in parsed if control and control.action in actions]

    def change(self, body):
        """An edit keeps the fields that it leaves out, and only the attachments that it lists."""
        for name, empty in (("content", ""), ("embeds", []), ("components", [])):
            if name in body:
                setattr(self, name, body[name] or empty)
        if "attachments" in body:
            old = {attachment["id"]: attachment for attachment in self.attachments}
            self.attachments = [
                old.get(str(listed["id"])) or _attachment(listed)
                for listed in body["attachments"] or ()
            ]
        self.version += 1

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            **({"guild_id": str(self.channel.guild.id)} if self.channel.guild else {}),
            "author": self.author,
            "type": 0,
            "flags": self.flags,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": self.attachments,
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }


def _attachment(listed):
    url = f"attachment://{listed['filename']}"
    return {**listed, "id": str(snowflake()), "size": 0, "url": url, "proxy_url": url}


class Interaction:
    def __init__(self, person, channel, clicked=None):
        self.id = snowflake()
        self.token = f"interaction-token-{secrets.token_hex(12)}"
        self.person, self.channel, self.clicked = person, channel, clicked
        self.created_at = time.monotonic()
        self.acknowledged_at = None
        self.original = None  # what "@original" means to its token
        self.replies = []

    @property
    def age(self):
        return time.monotonic() - self.created_at

    @property
    def said(self):
        return "\n".join(filter(None, (message.text for message in self.replies)))

    async def answered(self):
        return await until(lambda: self.said)

    def json(self, data):
        guild, user = self.channel.guild, self.person.json
        if guild:
            member = member_json(user, self.person.permissions)
            place = {"guild_id": str(guild.id), "member": member, "context": 0}
        else:
            place = {"user": user, "context": 1}
        return {
            "id": str(self.id),
            "application_id": str(BOT_ID),
            "type": 3 if self.clicked else 2,
            "token": self.token,
            "version": 1,
            "data": data,
            "channel_id": str(self.channel.id),
            "channel": self.channel.json(),
            "app_permissions": str(self.channel.app_permissions),
            "attachment_size_limit": 10 << 20,
            "locale": "en-GB",
            **place,
            **({"message": self.clicked.json()} if self.clicked else {}),
        }


async def until(condition, timeout=30):
    async with asyncio.timeout(timeout):
        while not (value := condition()):
            await asyncio.sleep(0.005)
    return value
