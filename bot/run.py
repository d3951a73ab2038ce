"""The life of the real process: lock the database, log in, connect, and stop on a signal."""

import asyncio
import gc
import signal
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import aiohttp
import discord
from filelock import FileLock, Timeout
from yarl import URL

from bot import create_bot
from bot.client import invite_link, proxy_for
from bot.discord_api.inner_names import point_at
from bot.logs import set_up_logging
from bot.settings import Settings
from bot.watchdog import stop_limit
from engine.storage.errors import StorageError, UnusableError

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

# From sysexits.h. A supervisor may restart after the first, and must not after the second.
TRY_LATER = 75
NEEDS_OPERATOR = 78

CANCEL_AGAIN_SECONDS = 1
COLLECT_AFTER = (10_000, 10, 10)  # allocations, then collections of each younger generation

AUTHENTICATION_FAILED, BAD_REQUEST = 4004, 400
WHERE_TOKENS_ARE = "the Bot page at https://discord.com/developers/applications"
NO_TOKEN = f"DISCORD_TOKEN is not set: put the token from {WHERE_TOKENS_ARE} in .env."
BAD_TOKEN = f"Discord refused DISCORD_TOKEN: use Reset Token on {WHERE_TOKENS_ARE} for a new one."


class CannotRunError(Exception):
    """The bot has to stop. The text is one sentence for the operator."""

    def __init__(self, reason: str, exit_code: int = NEEDS_OPERATOR) -> None:
        super().__init__(reason)
        self.exit_code = exit_code


class BadProxyError(CannotRunError):
    """The proxy variables hold an address that can never work."""


def run_bot(settings: Settings) -> None:
    if settings.token is None:
        raise CannotRunError(NO_TOKEN)
    token = settings.token.get_secret_value()
    set_up_logging(settings.log_level, token)
    if settings.discord_url:
        point_at(settings.discord_url)
    with sole_use_of(settings.database), explained_failures(settings):
        run_loop(_serve(settings, token))


@contextmanager
def sole_use_of(
    database: Path, remedy: str = "stop it, or change HOBBIT_DATABASE"
) -> Iterator[None]:
    """The system drops the lock with the process, so a crash leaves nothing to clean up."""
    if database.is_dir():
        raise CannotRunError(f"HOBBIT_DATABASE must name a file, but {database} is a folder.")
    try:
        held = FileLock(f"{database.resolve()}.lock", mode=0o600).acquire(blocking=False)
    except Timeout:
        raise CannotRunError(
            f"Another hobbit-bot is using {database}: {remedy}.",
            TRY_LATER,
        ) from None
    except OSError as error:
        raise CannotRunError(
            f"HOBBIT_DATABASE cannot be used: {error.filename}: {error.strerror}."
        ) from None
    with held:
        yield


def _require_usable_proxy(settings: Settings) -> None:
    if (proxy := proxy_for(settings)) is None:
        return
    with suppress(ValueError):
        if (url := URL(proxy)).scheme in ("http", "https") and url.host:
            return
    raise BadProxyError(
        "The proxy in https_proxy, http_proxy or all_proxy cannot be used: give an HTTP proxy's "
        "address, such as http://proxy.example:3128, or set no_proxy=* to do without one."
    )


@contextmanager
def explained_failures(settings: Settings) -> Iterator[None]:
    _require_usable_proxy(settings)
    place = "Discord's stand-in at HOBBIT_DISCORD_URL" if settings.discord_url else "Discord"
    try:
        yield
    except StorageError as error:
        code = NEEDS_OPERATOR if isinstance(error, UnusableError) else TRY_LATER
        raise CannotRunError(str(error), code) from None
    except discord.LoginFailure:
        raise CannotRunError(BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise CannotRunError(BAD_TOKEN) from None
        raise CannotRunError(
            f"{place} closed the connection with code {error.code}: try again later.", TRY_LATER
        ) from None
    except discord.HTTPException as error:
        if error.status == BAD_REQUEST:
            reason = " ".join(error.text.split())
            raise CannotRunError(
                f"{place} refused this release's commands (code {error.code}, {reason}): "
                "report this to the bot's maintainers."
            ) from None
        raise CannotRunError(
            f"{place} answered with HTTP {error.status}: try again later.", TRY_LATER
        ) from None
    except discord.RateLimited:
        raise CannotRunError(f"{place} asks the bot to wait: try again later.", TRY_LATER) from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", "unknown cause")
        raise CannotRunError(
            f"The certificate of {place} cannot be verified ({cause}): check this machine's date "
            "and its certificates. With Python from python.org on macOS, run "
            "`Install Certificates.command` in its folder under Applications.",
            TRY_LATER,  # a wrong date at boot, or a network's login page, passes by itself
        ) from None
    except (aiohttp.ClientError, discord.GatewayNotFound, ConnectionError, TimeoutError):
        # The proxy's address is not quoted, because it may hold a password.
        what = "the proxy in https_proxy or http_proxy" if proxy_for(settings) else "the network"
        raise CannotRunError(
            f"{place} cannot be reached: check {what} and try again.", TRY_LATER
        ) from None


async def until_signalled(work: Coroutine[Any, Any, None]) -> None:
    """SIGINT or SIGTERM cancels the work alone, so the caller's clean-up is never cut short."""
    task = asyncio.create_task(work)
    loop = task.get_loop()

    def insist() -> None:
        # Before Python 3.12, the wait_for around a gateway handshake can swallow a cancellation.
        if task.cancel():
            loop.call_later(CANCEL_AGAIN_SECONDS, insist)

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: task.done() or loop.call_soon_threadsafe(insist))
    with suppress(asyncio.CancelledError):
        await task


async def _serve(settings: Settings, token: str) -> None:
    with stop_limit():
        async with create_bot(settings) as bot:
            await until_signalled(_connect(bot, token))
    if bot.failure:
        raise bot.failure


async def _connect(bot: discord.Client, token: str) -> None:
    await bot.login(token)
    assert bot.application_id is not None
    print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
    _calm_the_collector()
    await bot.connect()


def _calm_the_collector() -> None:
    """By default, its pauses hold up one acknowledgement in a hundred for half a second."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*COLLECT_AFTER)
