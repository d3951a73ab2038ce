"""The demo, driven by the same requests that its page sends."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager
from io import BytesIO

import aiohttp
import pytest
from PIL import Image

from bot.art.canvas import WIDTH
from bot.demo import BOT_NAME, MODERATOR, PLAYERS, open_demo
from tests.bot.process import ending, python


class Tab:
    def __init__(self, session):
        self._session = session
        self._sequence = 0

    async def state(self):
        return await (await self._session.get("/api/state")).json()

    async def messages(self, ephemeral):
        shown = (await self.state())["messages"].values()
        return [message for message in shown if message["ephemeral"] == ephemeral]

    async def act(self, kind, **details):
        state = await self.state()
        self._sequence += 1
        body = {
            "protocol_version": state["protocolVersion"],
            "sequence": self._sequence,
            "request_id": str(self._sequence),
            "generation": state["context"]["generation"],
            "bot_generation": state["botGeneration"],
            "published_revision": state["publishedRevision"],
            "kind": kind,
        }
        result = await (await self._session.post("/api/action", json=body | details)).json()
        assert result.get("settlement") == "settled", result

    async def click(self, label):
        ((target, key),) = [
            (message["id"], button["control_key"])
            for message in await self.messages(ephemeral=False)
            for row in message["components"]
            for button in row["components"]
            if button.get("label") == label
        ]
        await self.act("click", target_id=target, control_key=key)

    async def command(self, name):
        entries = (await (await self._session.get("/api/commands")).json())["entries"]
        (entry,) = (entry for entry in entries if entry["path"] == ["hobbit", name])
        await self.act(
            "run_command",
            command_id=entry["commandId"],
            path=entry["path"],
            schema_fingerprint=entry["schemaFingerprint"],
            options={},
        )

    async def picture(self):
        assets = (await self.state())["assets"]
        (asset,) = (key for key in assets if assets[key]["contentType"] == "image/jpeg")
        response = await self._session.get(f"/api/assets/{asset}")
        assert response.status == 200
        return Image.open(BytesIO(await response.read()))

    async def view_as(self, name):
        ids = {viewer["name"]: viewer["id"] for viewer in (await self.state())["viewers"]}
        await self.act("viewer", viewer_id=ids[name])


@asynccontextmanager
async def visit(url):
    address, capability = url.split("#")
    headers = {"X-Simcord-Capability": capability}
    async with aiohttp.ClientSession(address, headers=headers) as session:
        page = await (await session.post("/api/pages", json={})).json()
        session.headers["X-Simcord-Context"] = page["context"]["id"]
        yield Tab(session)


async def start_against_ai(tab):
    await tab.click("Add AI")
    await tab.click("Start")


async def test_a_visitor_starts_a_game_and_only_they_see_their_hand():
    async with open_demo("quest") as demo, visit(demo.url) as tab:
        await start_against_ai(tab)
        await tab.click("My hand")
        # The first is the lobby's mention of the lesson.
        _, panel = (it for it in await tab.messages(ephemeral=True) if it["components"])
        assert (await tab.state())["targetId"] == panel["id"]
        assert BOT_NAME in json.dumps(panel["author"])
        await tab.view_as(PLAYERS[1])
        assert await tab.messages(ephemeral=True) == []


async def test_a_picture_is_served_without_a_process_that_could_outlive_the_demo(monkeypatch):
    monkeypatch.delattr(asyncio, "create_subprocess_exec")
    async with open_demo("quest") as demo, visit(demo.url) as tab:
        assert (await tab.picture()).width == WIDTH
        await tab.act("refresh")
        assets = (await tab.state())["assets"].values()
        assert False not in [asset.get("workerMemoryLimited") for asset in assets]  # a warning


async def test_an_onlooker_is_refused_without_an_error_and_the_moderator_is_not():
    async with open_demo("quest") as demo, visit(demo.url) as tab:
        await start_against_ai(tab)
        for name, is_asked_to_confirm in ((PLAYERS[1], False), (MODERATOR, True)):
            await tab.view_as(name)
            await tab.command("end")
            (answer,) = await tab.messages(ephemeral=True)
            assert bool(answer["components"]) == is_asked_to_confirm


async def test_one_tab_follows_what_is_done_in_another():
    async with open_demo("hobbiton") as demo, visit(demo.url) as host, visit(demo.url) as guest:
        await guest.view_as(PLAYERS[1])
        before = await host.messages(ephemeral=False)
        await guest.click("Join")
        assert await host.messages(ephemeral=False) != before


async def test_the_page_shows_what_a_timer_did_and_is_otherwise_left_alone():
    async with open_demo("quest") as demo, visit(demo.url) as tab:
        await tab.view_as(PLAYERS[1])
        await tab.click("Join")
        await tab.view_as(PLAYERS[0])
        await tab.click("Start")
        before = await tab.state()
        await demo.tick(0.01)
        assert (await tab.state())["publishedRevision"] == before["publishedRevision"]
        await demo.tick(150)
        assert (await tab.state())["messages"] != before["messages"]


async def test_a_click_during_a_tick_waits_its_turn():
    async with open_demo("quest") as demo, visit(demo.url) as tab:

        async def tick_without_pause():
            while True:
                await demo.tick(0)

        ticking = asyncio.create_task(tick_without_pause())
        await start_against_ai(tab)
        assert not ticking.done()
        ticking.cancel()
        await asyncio.wait([ticking])


@pytest.mark.parametrize("ended_from_the_page", [True, False])
async def test_the_command_prints_the_address_and_leaves_nothing(tmp_path, ended_from_the_page):
    command = ("-m", "bot", "demo", "--game", "hobbiton")
    async with python(tmp_path, *command, TMPDIR=str(tmp_path)) as process:
        async with visit((await process.stdout.readline()).decode().split()[-1]) as tab:
            assert "Hobbiton" in json.dumps(await tab.messages(ephemeral=False))
            assert (await tab.picture()).width == WIDTH
            if ended_from_the_page:
                await tab.act("close")
            else:
                process.terminate()
        assert await ending(process) == (0, "")
    assert list(tmp_path.iterdir()) == []


async def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        async with python(tmp_path, "-m", "bot", "demo", "--port", port) as process:
            code, errors = await ending(process)
    assert (code, errors) == (1, f"The demo cannot run: preview could not bind port {port}\n")


async def test_a_visitor_gets_a_daily_game_of_their_own():
    async with open_demo("quest") as demo, visit(demo.url) as tab:
        await tab.view_as(PLAYERS[1])
        await tab.command("daily")
        (table,) = await tab.messages(ephemeral=True)
        assert "Daily Hobbiton" in json.dumps(table) and table["components"]


async def test_the_page_follows_its_viewer_into_a_tournaments_thread():
    async with open_demo("hobbiton") as demo, visit(demo.url) as tab:
        await tab.command("leave")
        await tab.view_as(MODERATOR)
        await tab.command("tournament")
        home = (await tab.state())["channelId"]
        for name in PLAYERS:
            await tab.view_as(name)
            await tab.click("Join")
        await tab.view_as(MODERATOR)
        await tab.click("Start")
        assert (await tab.state())["channelId"] == home

        await tab.view_as(PLAYERS[0])
        await tab.command("end")

        assert (await tab.state())["channelId"] != home
        assert "cannot be paused" in json.dumps(await tab.messages(ephemeral=True))
