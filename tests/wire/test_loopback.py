"""The loopback Discord is as strict as the real one, or nothing tested on it would count."""

import asyncio
import json
import os

import aiohttp
import pytest

from tests.loopback import BotProcess, Limits, Loopback, Party, Person
from tests.loopback.things import EPHEMERAL, Interaction, Message

HELLO = {"content": "hello"}
SECRET = {"content": "secret", "flags": EPHEMERAL}


class Caller:
    """A bot made of bare requests."""

    def __init__(self, discord, session):
        self.discord, self.session = discord, session
        self.channel, self.ann = discord.channel(), Person(discord, "Ann")
        self.headers = None

    async def call(self, method, path, body=None, **options):
        """The status and Discord's error code."""
        url, auth = f"{self.discord.url}/api/v10/{path}", f"Bot {self.discord.token}"
        options = options or {"json": body}
        async with self.session.request(
            method, url, headers={"Authorization": auth}, **options
        ) as r:
            self.headers = r.headers
            return r.status, None if r.status == 204 else (await r.json()).get("code")

    def send(self, body=HELLO, channel=None, **options):
        return self.call(
            "POST", f"channels/{(channel or self.channel).id}/messages", body, **options
        )

    def interaction(self, clicked=None):
        return self.discord.interact(Interaction(self.ann, self.channel, clicked), {})

    def respond(self, interaction, kind):
        path = f"interactions/{interaction.id}/{interaction.token}/callback"
        return self.call("POST", path, {"type": kind})

    def follow_up(self, interaction, body):
        return self.call("POST", f"webhooks/42/{interaction.token}", body)

    def texts(self):
        return [message.text for message in self.channel.public]


@pytest.fixture
async def caller():
    async with Loopback() as discord, aiohttp.ClientSession() as session:
        yield Caller(discord, session)


def row(*ids, label="Go"):
    buttons = [{"type": 2, "style": 1, "label": label, "custom_id": name} for name in ids]
    return {"type": 1, "components": buttons}


async def test_an_interaction_is_acknowledged_once_and_within_three_seconds(caller):
    prompt, late = caller.interaction(), caller.interaction()
    late.created_at -= 3.1
    assert await caller.respond(prompt, 5) == (204, None)
    assert await caller.respond(prompt, 5) == (400, 40060)
    assert await caller.respond(late, 5) == (404, 10062)


async def test_a_token_works_from_its_acknowledgement_for_fifteen_minutes(caller):
    command = caller.interaction()
    assert await caller.follow_up(command, HELLO) == (404, 10015)
    await caller.respond(command, 5)
    command.created_at -= 800
    assert await caller.follow_up(command, HELLO) == (200, None)
    command.created_at -= 101
    assert await caller.follow_up(command, HELLO) == (401, 50027)


async def test_the_first_follow_up_to_a_public_deferral_is_public_whatever_it_asks(caller):
    command = caller.interaction()
    await caller.respond(command, 5)
    await caller.follow_up(command, SECRET)
    await caller.follow_up(command, SECRET)
    assert [message.audience for message in command.replies] == [None, caller.ann.id]
    assert caller.texts() == ["secret"]


async def test_a_clicks_original_is_the_clicked_message_even_after_a_private_follow_up(caller):
    click = caller.interaction(caller.discord.post(Message(caller.channel), HELLO))
    await caller.respond(click, 6)
    await caller.follow_up(click, SECRET)
    assert caller.texts() == ["hello"]
    await caller.call("PATCH", f"webhooks/42/{click.token}/messages/@original", {"content": "hand"})
    assert caller.texts() == ["hand"]


async def test_a_nonce_stops_a_second_message_until_it_is_forgotten(caller):
    once = {**HELLO, "nonce": "n", "enforce_nonce": True}
    await caller.send(once)
    await caller.send(once)
    assert caller.texts() == ["hello"]
    caller.discord.limits.nonce_life = 0
    await caller.send(once)
    assert caller.texts() == ["hello", "hello"]


@pytest.mark.parametrize(
    "body",
    [
        {"content": "x" * 2001},
        {"embeds": [{"description": "x" * 3001}] * 2},
        {"components": [row("same"), row("same")]},
        {"components": [row("x" * 101)]},
        {"components": [row("a", label="x" * 81)]},
        {"components": [row(*"abcdef")]},
        {"components": [row(name) for name in "abcdef"]},
    ],
)
async def test_a_message_over_a_limit_is_refused_and_recorded(caller, body):
    assert await caller.send(body) == (400, 50035)
    assert len(caller.discord.violations) == 1
    assert not caller.texts()


@pytest.mark.skipif(not os.environ.get("DISCORD_OPENAPI"), reason="needs Discord's schema")
async def test_a_body_that_breaks_discords_schema_is_recorded(caller):
    assert await caller.send({**HELLO, "tts": "loud"}) == (400, 50035)
    assert caller.discord.violations == ["send: $.tts fails type"]


async def test_an_upload_is_kept_until_an_edit_leaves_it_off_the_list(caller):
    form = aiohttp.FormData()
    form.add_field("payload_json", json.dumps({"attachments": [{"id": 0, "filename": "a.jpg"}]}))
    form.add_field("files[0]", b"picture", filename="a.jpg")
    await caller.send(data=form)
    (message,) = caller.channel.public
    path = f"channels/{caller.channel.id}/messages/{message.id}"
    await caller.call("PATCH", path, HELLO)
    assert [attachment["filename"] for attachment in message.attachments] == ["a.jpg"]
    await caller.call("PATCH", path, {"attachments": []})
    assert not message.attachments


async def test_a_channel_takes_five_messages_in_a_window(caller):
    caller.discord.limits.channel_window = 600
    assert [(await caller.send())[0] for _ in range(6)] == [200] * 5 + [429]
    assert caller.headers["X-RateLimit-Remaining"] == "0"
    assert await caller.send(channel=caller.discord.channel()) == (200, None)


async def test_the_global_limit_is_fifty_and_spares_tokens(caller):
    caller.discord.limits.global_window = 600
    assert [(await caller.call("GET", "users/@me"))[0] for _ in range(51)] == [200] * 50 + [429]
    assert caller.headers["X-RateLimit-Global"] == "true"
    assert await caller.respond(caller.interaction(), 5) == (204, None)


async def test_closed_dms_refuse_a_message(caller):
    caller.ann.dms_open = False
    assert await caller.send(channel=caller.ann.dm_channel) == (403, 50007)


@pytest.mark.parametrize("applied", [False, True])
async def test_a_reset_comes_before_or_after_the_message(caller, applied):
    caller.discord.inject("se*", reset=True, applied=applied)
    with pytest.raises(aiohttp.ClientError):
        await caller.send()
    assert caller.texts() == ["hello"] * applied


async def test_a_hung_request_lands_after_a_later_one(caller):
    fault = caller.discord.inject("send", hang=True)
    first = asyncio.create_task(caller.send({"content": "first"}))
    await caller.discord.until(lambda: fault.hits)
    await caller.send({"content": "second"})
    fault.clear()
    await first
    assert caller.texts() == ["second", "first"]


async def test_a_resume_replays_what_was_missed_unless_the_session_has_ended(caller):
    discord, gateway = caller.discord, caller.discord.gateway

    async def greet(op, frames, **data):
        async with caller.session.ws_connect(gateway.url) as socket:
            await socket.send_json({"op": op, "d": {"token": discord.token, **data}})
            _, *received = [await socket.receive_json() for _ in range(frames + 1)]
            if op == 6 and gateway.is_connected:
                await gateway.invalidate()
            return received

    ready, guild = await greet(2, 2)
    session = {"session_id": ready["d"]["session_id"], "seq": guild["s"]}
    discord.delete(caller.ann.say(caller.channel, "missed"))
    replayed = [frame["t"] for frame in await greet(6, 3, **session)]
    assert replayed == ["MESSAGE_CREATE", "MESSAGE_DELETE", "RESUMED"]
    assert await greet(6, 1, **session) == [{"op": 9, "d": False}]


async def test_people_play_on_panels_and_in_dms_through_an_ordered_reconnect(tmp_path):
    async with Loopback(Limits.off()) as discord, BotProcess(discord, tmp_path) as bot:
        ann, ben = Person(discord, "Annie"), Person(discord, "Benno")
        party = Party(discord.channel(), [ann, ben], on_panels=[ben])
        await bot.start()
        await party.begin("quest")
        await discord.gateway.reconnect()
        movers = set()
        party.on_move.append(lambda click, *_: movers.add((click.person, click.channel)))
        await party.play(until=lambda: bot.sql("SELECT count(*) FROM moves")[0][0] > 10)
        assert await bot.terminate() == 0
    assert movers >= {(ann, ann.dm_channel), (ben, party.channel)}
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)
    assert not discord.violations
