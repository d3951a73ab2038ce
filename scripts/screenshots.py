"""Photograph the real bot in SimCord's preview. Needs Playwright, and Chromium on the PATH.

python -m scripts.screenshots                         the README's two, into docs/images
python -m scripts.screenshots --every FOLDER [WIDTH]  every kind of screen, dark and light,
                                                      with two seats and with the most
"""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from playwright.async_api import Page, async_playwright

from bot.screens.table.recap import SHOWN_FOR
from engine.games.chance import derive_seed
from engine.games.game import Game
from engine.games.registry import GAMES
from tests.club import components, is_over, open_club

README_IMAGES = Path("docs/images")
PHONE, README_WIDTH = 390, 560
DRAWING = "() => simcordPreview.ready ? simcordPreview.renderGeneration : null"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# The preview has only a dark theme, so a light one is made by turning its greys over.
LIGHTEN = """() => {
    const parts = colour => colour.match(/[\\d.]+/g).map(Number);
    const isGrey = ([r, g, b]) => Math.max(r, g, b) - Math.min(r, g, b) < 30;
    const turned = ([r, , , alpha = 1]) => `rgb(${`${290 - r * 1.1} `.repeat(3)}/ ${alpha})`;
    const painted = [...document.querySelectorAll("body, body *")].map(element => {
        const style = getComputedStyle(element), button = element.closest("button");
        const isOnColour = button && !isGrey(parts(getComputedStyle(button).backgroundColor));
        return [element, parts(style.color), parts(style.backgroundColor), isOnColour];
    });
    for (const [{style}, ink, ground, isOnColour] of painted) {
        style.transition = "none";
        style.color = isOnColour ? "white" : isGrey(ink) ? turned(ink) : "#3c45a5";
        if (isGrey(ground)) style.backgroundColor = turned(ground);
    }
}"""
PHASES = {
    "quest": ("bid", "offer", "reroll", "pay"),
    "hobbiton": ("move", "match", "greed", "fold", "peek", "hide"),
}
MID_GAME = 13  # moves a seat, by when somebody usually leads
PATIENCE = 15  # seconds for the bot to draw, while a browser shares the machine
PAGES = {"quest": ("Road",), "hobbiton": ()}


class Studio:
    """Takes photographs of one club's messages."""

    def __init__(self, club: Any, page: Page, folder: Path) -> None:
        self.club = club
        self._page = page
        self._folder = folder
        self.prefix = ""
        self.in_light_too = False

    async def shoot(self, name: str, message: Any = None, viewer: Any = None) -> None:
        """The table, unless another message is given."""
        club, page = self.club, self._page
        message = message or club.board()
        async with club.env.preview(
            club.channel, viewers=[viewer or club.ann], layout="channel"
        ) as preview:
            await page.goto(preview.url)
            shown = page.locator(f'article[data-message-id="{message.id}"]').last
            # The preview may draw itself again at any moment, and has no pictures while it does.
            drawing = None
            while drawing is None or drawing != await page.evaluate(DRAWING):
                await page.wait_for_function("() => window.simcordPreview?.ready")
                drawing = await page.evaluate(DRAWING)
                await shown.screenshot(path=self._folder / f"{self.prefix}{name}.jpg", quality=88)
            if self.in_light_too:
                await page.evaluate(LIGHTEN)
                light = self._folder / f"{self.prefix}{name}-light.jpg"
                await shown.screenshot(path=light, quality=88)
            await page.goto("about:blank")

    async def shoot_reply(self, name: str, member: Any) -> None:
        await self.shoot(name, self.club.private(member)[-1], member)

    async def skip_to(self, phases: Collection[str], after_moves: int) -> str:
        """Play on until a person must decide in one of these phases, and say which."""
        await self.club.skip(
            lambda m: m.table.moves > after_moves and m.awaited_people and m.state.phase in phases
        )
        await self.club.env.advance_time(SHOWN_FOR + 1)  # or every skipped turn is still on show
        return str((await self.club.match()).state.phase.value)


@asynccontextmanager
async def studio(page: Page, folder: Path) -> AsyncIterator[Studio]:
    seeds = (derive_seed(f"screenshots/{number}") for number in count())
    with TemporaryDirectory() as scratch, patch("engine.model.lobby.new_seed", seeds.__next__):
        async with open_club(Path(scratch) / "hobbit.db", pictures=True) as club:
            club.env.backend.bot_user.name = "Hobbit"
            club.env.settle_timeout = PATIENCE
            yield Studio(club, page, folder)


async def for_the_readme(page: Page) -> None:
    for game, phase, moves in (("quest", "offer", 30), ("hobbiton", "match", 20)):
        async with studio(page, README_IMAGES) as shots:
            await shots.club.begin(game, people=2, ai=1)
            await shots.skip_to([phase], moves)
            await shots.shoot(game)


async def every_screen(page: Page, folder: Path) -> None:
    for game in GAMES.values():
        for seats in (2, game.seats[-1]):
            async with studio(page, folder) as shots:
                shots.prefix, shots.in_light_too = f"{game.id}-{seats}-", True
                await _lobby(shots, game, seats)
                await _decisions(shots, game)
                await _pages(shots, game)
                await _afterwards(shots, game)


async def _lobby(shots: Studio, game: Game, seats: int) -> None:
    club = shots.club
    variants = [v.id for v in game.variants if not (v.unrated or v.default_when_slow)]
    variants = [variant for variant in variants if variant != game.short_form]
    await club.open(game.id, people=2, ai=seats - 2, variants=variants)
    await shots.shoot("lobby")
    await shots.shoot_reply("settings", club.ann)
    if seats < game.seats[-1]:
        await club.invite(club.ann, club.cat, club.dan)
        await shots.shoot_reply("invite", club.ann)
        await shots.shoot("invitation", club.invitations()[0], club.cat)
        await club.command(manager := club.manager(), "setup")
        await shots.shoot_reply("setup", manager)
    await club.press(club.ann, "Start")


async def _decisions(shots: Studio, game: Game) -> None:
    club, unseen = shots.club, set(PHASES[game.id])
    mid_game = MID_GAME * len((await club.match()).table.seats)
    while unseen:
        phase = await shots.skip_to(unseen, mid_game)
        unseen.remove(phase)
        await shots.shoot(phase)
        decider = (await club.awaited())[0]
        if game.id == "quest" or phase == "peek":
            await club.command(decider, "hand")
            await shots.shoot_reply(f"{phase}-hand", decider)
        if phase == "reroll":
            await club.press(decider, "Other choices")
            await shots.shoot_reply("choices", decider)


async def _pages(shots: Studio, game: Game) -> None:
    club, ann = shots.club, shots.club.ann
    for label in (*PAGES[game.id], "Help", "More"):
        await club.press(ann, label)
        await shots.shoot_reply(label.lower(), ann)
    for label in ("Position in words", "Log"):
        await club.press_private(ann, label)
        await shots.shoot_reply(label.split()[0].lower(), ann)
    await club.env.advance_time(61)
    await shots.shoot("ping", club.public()[-1])
    for command in ("rules", "end"):
        await club.command(ann, command)
        await shots.shoot_reply(command, ann)


async def _afterwards(shots: Studio, game: Game) -> None:
    club, ann = shots.club, shots.club.ann
    # Random clicks could take hundreds of turns to find the last Dwarf again.
    ((user, move),) = await club.skip(is_over, short_by=1)
    if user is not None:
        table, mover = (await club.match()).table, ann if user == ann.id else club.ben
        await club.forge(mover, club.board(), f"h:{table.id}:m:{table.decision_tag}:{move}")
    await club.play()
    await shots.shoot("result", club.results()[-1])
    for member in (ann, club.ben):
        await member.click(club.results()[-1], label="Review")
        await shots.shoot_reply(f"review-{member.name.lower()}", member)
    await club.command(ann, "leaderboard", game=game.id)
    await shots.shoot("leaderboard", club.public()[-1])
    for command in ("stats", "preferences", "privacy", "history"):
        await club.command(ann, command)
        await shots.shoot(command, club.channel.history(viewer=ann)[-1])
    page = club.private(ann)[-1]
    (picker,) = (item for item in components(page) if hasattr(item, "options"))
    await ann.select(page, [picker.options[0].value], custom_id=picker.custom_id)
    await shots.shoot_reply("past-game", ann)
    await club.press_private(ann, "Story")
    await shots.shoot_reply("story", ann)


@asynccontextmanager
async def open_page(width: int) -> AsyncIterator[Page]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE
        )
        yield await browser.new_page(
            viewport={"width": width, "height": 1200}, device_scale_factor=1.5
        )


async def main(arguments: list[str]) -> None:
    if arguments[:1] == ["--every"]:
        async with open_page(int([*arguments, PHONE][2])) as page:
            await every_screen(page, Path(arguments[1]))
    else:
        async with open_page(README_WIDTH) as page:
            await for_the_readme(page)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
