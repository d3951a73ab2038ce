"""What each REST route does, once a request has passed the limits and any injected fault."""

import time
from dataclasses import dataclass, field

from tests.loopback.limits import ApiError
from tests.loopback.things import (
    BOT,
    BOT_ID,
    EPHEMERAL,
    LOADING,
    PRIVATE_THREAD,
    Message,
    member_json,
    snowflake,
)

REPLY, THINK, DEFER, UPDATE = 4, 5, 6, 7


@dataclass(slots=True, eq=False)
class Call:
    kind: str
    path: dict
    body: object
    channel: object = None
    interaction: object = None
    query: object = ()
    uploaded: int = 0  # bytes
    status: int | None = None  # None until it is answered
    code: int = 0
    at: float = field(default_factory=time.monotonic)

    @property
    def user(self):
        """Whose token or DM it uses."""
        person = self.interaction.person if self.interaction else None
        person = person or (self.channel and self.channel.recipient)
        return person and person.id

    @property
    def message_body(self):
        if self.kind == "callback":
            return self.body.get("data") or {}
        return self.body if self.kind in ("send", "edit", "edit_token", "follow_up") else {}


def me(discord, call):
    return BOT


def application(discord, call):
    blank = {"description": "", "icon": None, "verify_key": "", "bot_require_code_grant": False}
    ours = {"id": str(discord.application_id), "name": "hobbit", "bot_public": True, "owner": BOT}
    return {
        **ours,
        **blank,
        "interactions_endpoint_url": discord.interactions_endpoint_url,
        **discord.portal,
    }


def gateway(discord, call):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": discord.gateway.url, "shards": 1, "session_start_limit": limit}


def commands(discord, call):
    had, kept = (
        {it["name"] for it in each if it["type"] == 4} for each in (discord.commands, call.body)
    )
    if had - kept:
        raise ApiError(400, 50240)  # an Entry Point command cannot be removed in bulk
    discord.commands = [
        {**command, "id": str(snowflake()), "application_id": str(BOT_ID)} for command in call.body
    ]
    return discord.commands


def list_commands(discord, call):
    """A command that names no installation types gets those of the application."""
    installs = [int(kind) for kind in discord.portal.get("integration_types_config", "0")]
    is_localised = dict(call.query).get("with_localizations") == "true"
    return [
        {
            **_without_defaults(command if is_localised else _untranslated(command)),
            "version": "1",
            "integration_types": command.get("integration_types") or installs,
        }
        for command in discord.commands
    ]


def _untranslated(part):
    """Discord gives the translations only to a request that asks for them."""
    if isinstance(part, list):
        return [*map(_untranslated, part)]
    if not isinstance(part, dict):
        return part
    return {k: _untranslated(v) for k, v in part.items() if not k.endswith("_localizations")}


def _without_defaults(part):
    """Discord leaves out `required: false` and empty lists."""
    kept = {key: value for key, value in part.items() if value is not False and value != []}
    if "options" in kept:
        kept["options"] = [_without_defaults(option) for option in kept["options"]]
    return kept


def guilds(discord, call):
    listed = sorted(guild for guild in discord.guilds if guild > int(call.query.get("after", 0)))
    return [{"id": str(guild), "name": "The Shire"} for guild in listed[:200]]


def open_dm(discord, call):
    person = discord.people.get(int(call.body["recipient_id"]))
    if person is None:
        raise ApiError(404, 10013)
    return person.dm_channel.json()


def member(discord, call):
    guild, user = discord.guilds.get(int(call.path["guild_id"])), int(call.path["user_id"])
    if guild is None or user not in guild.members:
        raise ApiError(404, 10007 if guild else 10004)
    return member_json(discord.people[user].json)


def guild(discord, call):
    if (found := discord.guilds.get(int(call.path["guild_id"]))) is None:
        raise ApiError(404, 10004)
    return found.json()


def thread(discord, call):
    parent = _channel(discord, call)
    made = discord.channel(parent.guild, parent, call.body["name"])
    made.archives_after = call.body.get("auto_archive_duration") or made.archives_after
    return made.json()


def thread_member(discord, call):
    _channel(discord, call).members.add(int(call.path["user_id"]))


def send(discord, call):
    channel, nonce = _channel(discord, call), call.body.get("nonce")
    if person := channel.recipient:
        if person.id not in person.guild.members:
            raise ApiError(403, 50278)
        if not person.dms_open:
            raise ApiError(403, 50007)
    if call.body.get("enforce_nonce") and (earlier := discord.sent_with(nonce)):
        if earlier.id not in channel.messages:
            raise ApiError(404, 10008)
        return earlier.json()
    return discord.post(Message(channel), _not_empty(call.body), nonce).json()


def history(discord, call):
    """Only as the bot asks for it: the first messages after an id, sent newest first."""
    later = [it for it in _channel(discord, call).public if it.id > int(call.query["after"])]
    return [message.json() for message in reversed(later[: int(call.query["limit"])])]


def edit(discord, call):
    return discord.edit(_in_channel(discord, call), call.body).json()


def delete(discord, call):
    discord.delete(_in_channel(discord, call))


def callback(discord, call):
    interaction, kind, body = call.interaction, call.body["type"], call.message_body
    if interaction and interaction.acknowledged_at is not None:
        raise ApiError(400, 40060)
    if interaction is None or interaction.age > discord.limits.deadline:
        raise ApiError(404, 10062)
    if kind == REPLY:
        interaction.original = _reply(discord, interaction, _not_empty(body))
    elif kind == THINK:
        interaction.original = _reply(discord, interaction, body, LOADING)
    elif kind in (DEFER, UPDATE) and interaction.clicked:
        interaction.original = interaction.clicked
        if kind == UPDATE:
            discord.edit(interaction.clicked, body)
    else:
        raise ApiError(400, 50035)
    interaction.acknowledged_at = time.monotonic()
    for hook in discord.on_acknowledged:
        hook(interaction)
    if "with_response" not in call.query:
        return None
    original = interaction.original
    summary = {
        "id": str(interaction.id),
        "type": 3 if interaction.clicked else 2,
        "response_message_id": str(original.id),
        "response_message_loading": kind == THINK,
        "response_message_ephemeral": original.is_ephemeral,
    }
    shown = {"message": original.json()} if kind in (REPLY, UPDATE) else {}
    return {"interaction": summary, "resource": {"type": kind, **shown}}


def follow_up(discord, call):
    interaction, body = _live(discord, call), _not_empty(call.body)
    if interaction.original.flags & LOADING:
        # It takes the place of "thinking", and so that message's audience, whatever it asks for.
        return discord.edit(interaction.original, body).json()
    return _reply(discord, interaction, body).json()


def edit_token(discord, call):
    return discord.edit(_of_token(discord, call), call.body).json()


def delete_token(discord, call):
    discord.delete(_of_token(discord, call))


def _not_empty(body):
    if not any(body.get(part) for part in ("content", "embeds", "components", "attachments")):
        raise ApiError(400, 50006)
    return body


def _channel(discord, call):
    if call.channel is None or call.channel.id not in discord.channels:
        raise ApiError(404, 10003)
    is_shut = call.channel.type == PRIVATE_THREAD and BOT_ID not in call.channel.members
    if is_shut and not call.interaction:
        raise ApiError(403, 50001)
    return call.channel


def _in_channel(discord, call):
    message = _channel(discord, call).messages.get(int(call.path["message_id"]))
    if message is None or message.is_ephemeral:
        raise ApiError(404, 10008)
    if message.author is not BOT:
        raise ApiError(403, 50005 if call.kind == "edit" else 50013)
    return message


def _live(discord, call):
    interaction = call.interaction
    if interaction is None or interaction.age > discord.limits.token_life:
        raise ApiError(401, 50027)
    if interaction.acknowledged_at is None:
        raise ApiError(404, 10015)
    _channel(discord, call)
    return interaction


def _of_token(discord, call):
    interaction, wanted = _live(discord, call), call.path["message_id"]
    if wanted == "@original":
        message = interaction.original
    else:
        message = next((m for m in interaction.replies if m.id == int(wanted)), None)
    if message is None or message.id not in message.channel.messages:
        raise ApiError(404, 10008)
    return message


def _reply(discord, interaction, body, flags=0):
    flags |= (body.get("flags") or 0) & EPHEMERAL
    audience = interaction.person.id if flags & EPHEMERAL else None
    message = Message(interaction.channel, audience, flags)
    interaction.replies.append(message)
    return discord.post(message, body)


_MESSAGES = "/channels/{channel_id}/messages"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
# The paths are spelt as in Discord's OpenAPI description.
ROUTES = (
    ("POST", "/interactions/{interaction_id}/{interaction_token}/callback", callback),
    ("POST", _WEBHOOK, follow_up),
    ("PATCH", _WEBHOOK + "/messages/{message_id}", edit_token),
    ("DELETE", _WEBHOOK + "/messages/{message_id}", delete_token),
    ("POST", _MESSAGES, send),
    ("GET", _MESSAGES, history),
    ("PATCH", _MESSAGES + "/{message_id}", edit),
    ("DELETE", _MESSAGES + "/{message_id}", delete),
    ("POST", "/channels/{channel_id}/threads", thread),
    ("PUT", "/channels/{channel_id}/thread-members/{user_id}", thread_member),
    ("POST", "/users/@me/channels", open_dm),
    ("GET", "/guilds/{guild_id}", guild),
    ("GET", "/guilds/{guild_id}/members/{user_id}", member),
    ("PUT", "/applications/{application_id}/commands", commands),
    ("GET", "/applications/{application_id}/commands", list_commands),
    ("GET", "/users/@me/guilds", guilds),
    ("GET", "/users/@me", me),
    ("GET", "/oauth2/applications/@me", application),
    ("GET", "/gateway/bot", gateway),
)
