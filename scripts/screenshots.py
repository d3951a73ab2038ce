"""Photograph the real bot in SimCord's preview. Needs Playwright, and Chromium on the PATH.

python -m scripts.screenshots                       the README's two, into docs/images
python -m scripts.screenshots --every FOLDER [WIDTH]  every kind of screen, for looking over
"""

import asyncio
import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from playwright.async_api import Browser, async_playwright

from engine.games.chance import derive_seed
from engine.games.registry import GAMES
from tests.club import components, in_phase, is_over, open_club

README_IMAGES = Path("docs/images")
PHONE = 430
PICTURES_LOADED = "message => [...message.querySelectorAll('img')].every(img => img.naturalWidth)"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


class Studio:
    def __init__(self, club: Any, browser: Browser, folder: Path, width: int) -> None:
        self.club = club
        self._browser = browser
        self._folder = folder
        self._width = width

    async def shoot(self, name: str, message: Any = None, viewer: Any = None) -> None:
        """The table, unless another message is given."""
        club = self.club
        message = message or club.board()
        async with club.env.preview(
            club.channel, viewers=[viewer or club.ann], layout="channel"
        ) as preview:
            page = await self._browser.new_page(
                viewport={"width": self._width, "height": 1600}, device_scale_factor=1.5
            )
            await page.goto(preview.url)
            shown = page.locator(f'article[data-message-id="{message.id}"]').last
            await shown.wait_for()
            await page.wait_for_function(PICTURES_LOADED, arg=await shown.element_handle())
            await page.wait_for_timeout(500)
            await shown.screenshot(path=self._folder / f"{name}.jpg", quality=88)
            await page.close()

    async def shoot_reply(self, name: str, member: Any) -> None:
        await self.shoot(name, self.club.private(member)[-1], member)

    async def play_until(self, phase: str, after_moves: int) -> None:
        await self.club.play(until=lambda m: m.table.moves > after_moves and in_phase(phase)(m))
        await self.club.env.advance_time(7)


@asynccontextmanager
async def studio(browser: Browser, folder: Path, width: int) -> AsyncIterator[Studio]:
    seeds = (derive_seed(f"screenshots/{number}") for number in count())
    with TemporaryDirectory() as scratch, patch("engine.model.lobby.new_seed", seeds.__next__):
        async with open_club(Path(scratch) / "hobbit.db", pictures=True) as club:
            yield Studio(club, browser, folder, width)


async def for_the_readme(browser: Browser) -> None:
    for game, phase, moves in (("quest", "offer", 30), ("hobbiton", "match", 12)):
        async with studio(browser, README_IMAGES, PHONE + 130) as shots:
            await shots.club.begin(game, people=2, ai=1)
            await shots.play_until(phase, moves)
            await shots.shoot(game)


async def every_screen(browser: Browser, folder: Path, width: int) -> None:
    phases = {"quest": ("bid", "offer", "reroll", "pay"), "hobbiton": ("match", "fold", "hide")}
    for game in GAMES.values():
        async with studio(browser, folder, width) as shots:
            club, ann = shots.club, shots.club.ann
            variants = [v.id for v in game.variants if not (v.unrated or v.default_when_slow)]
            variants = [variant for variant in variants if variant != game.short_form]
            await club.open(game.id, people=2, ai=1, variants=variants)
            await shots.shoot(f"{game.id}-lobby")
            await shots.shoot_reply(f"{game.id}-settings", ann)
            await club.press(ann, "Start")
            for phase in phases.get(game.id, ()):
                await club.skip(lambda m, p=phase: m.table.moves > 8 and in_phase(p)(m))
                await club.env.advance_time(7)
                await shots.shoot(f"{game.id}-{phase}")
            for label in ("Help", "More", "Log"):
                await club.press(ann, label)
                await shots.shoot_reply(f"{game.id}-{label.lower()}", ann)
            await club.env.advance_time(21)
            await shots.shoot(f"{game.id}-ping", club.public()[-1])
            for command in ("hand", "rules", "end"):
                await club.command(ann, command)
                await shots.shoot_reply(f"{game.id}-{command}", ann)
            await club.skip(is_over, short_by=3)
            await club.play()
            await shots.shoot(f"{game.id}-result", club.results()[-1])
            await club.command(ann, "leaderboard", game=game.id)
            await shots.shoot(f"{game.id}-leaderboard", club.public()[-1])
            for command in ("stats", "preferences", "privacy", "history"):
                await club.command(ann, command)
                await shots.shoot(f"{game.id}-{command}", club.channel.history(viewer=ann)[-1])
            page = club.private(ann)[-1]
            (picker,) = (item for item in components(page) if hasattr(item, "options"))
            await ann.select(page, [picker.options[0].value], custom_id=picker.custom_id)
            await shots.shoot_reply(f"{game.id}-story", ann)


async def main(arguments: list[str]) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE
        )
        if arguments[:1] == ["--every"]:
            await every_screen(browser, Path(arguments[1]), int([*arguments, PHONE][2]))
        else:
            await for_the_readme(browser)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
