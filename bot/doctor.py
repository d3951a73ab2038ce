"""What `hobbit-bot doctor` checks. It is safe beside a running bot, and never joins the gateway."""

import asyncio
import os
import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from bot.client import HobbitBot, invite_link
from bot.discord_api.commands import Registration
from bot.discord_api.inner_names import identify, point_at
from bot.run import NO_TOKEN, TRY_LATER, BadProxyError, CannotRunError, explained_failures
from bot.settings import Settings, SettingsError, env_file_exposure, load_settings
from engine.games.edition_files import read_folder
from engine.storage import application, checks, schema
from engine.storage.application import Claim
from engine.storage.errors import StorageError, UnusableError

MEGABYTE = 1_000_000
# Beyond the database's own size, which a migration or a backup may need again.
SPARE_BYTES = 100 * MEGABYTE
DISCORD_PATIENCE = 30
ABOUT_DISCORD = ("token", "endpoint", "install", "owner", "commands")
GUILD_INSTALL = "0"


class Verdict(StrEnum):
    """How one check came out."""

    OK = "ok"
    NOTE = "note"
    FAIL = "FAIL"
    SKIP = "skip"


class Finding(NamedTuple):
    """One line of the doctor's report."""

    verdict: Verdict
    subject: str
    text: str


def examine(sync_commands: bool = False) -> Iterator[Finding]:
    try:
        settings = load_settings()
    except SettingsError as error:
        # Going on with defaults would check another database, or send the token elsewhere.
        yield Finding(Verdict.FAIL, "settings", str(error))
        yield from _skipped(("database", "disk", "editions", *ABOUT_DISCORD), "settings")
        return
    yield Finding(Verdict.OK, "settings", "All can be used.")
    if exposure := env_file_exposure():
        yield Finding(Verdict.FAIL, "settings", exposure)
    if settings.privacy_url is None:
        advice = "Set HOBBIT_PRIVACY_URL: Discord requires a privacy policy that players can reach."
        yield Finding(Verdict.NOTE, "settings", advice)
    database = Path(os.path.realpath(settings.database))
    for subject, check in (("database", _database), ("disk", _disk)):
        try:
            yield Finding(Verdict.OK, subject, check(database))
        except StorageError as error:
            yield Finding(Verdict.FAIL, subject, str(error))
        except OSError as error:
            text = f"{database} cannot be reached ({error.strerror}); check HOBBIT_DATABASE."
            yield Finding(Verdict.FAIL, subject, text)
    yield from _editions(settings.editions)
    yield from _discord(settings, sync_commands)


def _skipped(subjects: tuple[str, ...], cause: str) -> Iterator[Finding]:
    for subject in subjects:
        yield Finding(Verdict.SKIP, subject, f"Mend the {cause} first.")


def _database(path: Path) -> str:
    checks.require_recent_sqlite()
    checks.require_not_lost(path)
    if not path.exists():
        return f"{path} does not exist; the first start creates it."
    if not path.is_file():
        raise StorageError(f"{path} is not a file; make HOBBIT_DATABASE name one.")
    version, newest = checks.checked_version(path), len(schema.MIGRATIONS)
    sound = f"{path} is sound, at version {version}"
    if version < newest:
        return f"{sound}; the next start keeps a copy, and takes it to {newest}."
    return f"{sound}."


def _disk(database: Path) -> str:
    checks.require_writable(database)
    folder = next(parent for parent in database.parents if parent.exists())
    present = checks.files_of(database)
    free = shutil.disk_usage(folder).free
    wanted = SPARE_BYTES + sum(file.stat().st_size for file in present)
    room = f"{free // MEGABYTE:,} MB free"
    if free < wanted:
        raise StorageError(f"{folder} has {room}; make room for {wanted // MEGABYTE:,} MB.")
    return f"{folder} is writable, with {room}."


def _editions(folder: Path | None) -> Iterator[Finding]:
    editions, faults = read_folder(folder)
    for fault in faults:
        yield Finding(Verdict.FAIL, "editions", f"{fault}. Mend or remove it, then restart.")
    if editions or not faults:
        yield Finding(Verdict.OK, "editions", f"House editions: {', '.join(editions) or 'none'}.")


def _discord(settings: Settings, sync_commands: bool) -> list[Finding]:
    findings: list[Finding] = []

    async def ask(token: str) -> None:
        async with HobbitBot(settings) as bot, asyncio.timeout(DISCORD_PATIENCE):
            user, about = await identify(bot, token)
            number = int(about["id"])
            text = f"It is {user['username']}'s. Invite it with {invite_link(number)}"
            findings.append(Finding(Verdict.OK, "token", text))
            findings.extend([_endpoint(about), _installation(about), _ownership(settings, number)])
            findings.append(await _commands(bot, number, sync_commands))

    try:
        if settings.token is None:
            raise CannotRunError(NO_TOKEN)
        if settings.discord_url:
            point_at(settings.discord_url)
        with explained_failures(settings):
            asyncio.run(ask(settings.token.get_secret_value()))
    except CannotRunError as error:
        failed, *rest = ABOUT_DISCORD[len(findings) :]
        if isinstance(error, BadProxyError):
            failed, rest = "proxy", [failed, *rest]
        elif error.exit_code == TRY_LATER:
            failed, rest = "network", [failed, *rest]
        findings += [Finding(Verdict.FAIL, failed, str(error)), *_skipped(tuple(rest), failed)]
    return findings


def _endpoint(application: Mapping[str, Any]) -> Finding:
    if application.get("interactions_endpoint_url"):
        text = (
            "Commands and clicks go to a web address, not to the bot. Clear Interactions "
            "Endpoint URL under General Information in the Developer Portal."
        )
        return Finding(Verdict.FAIL, "endpoint", text)
    return Finding(Verdict.OK, "endpoint", "No Interactions Endpoint URL diverts the clicks.")


def _installation(application: Mapping[str, Any]) -> Finding:
    contexts = application.get("integration_types_config") or {GUILD_INSTALL: {}}
    where = "under Installation in the Developer Portal"
    if GUILD_INSTALL not in contexts:
        return Finding(Verdict.FAIL, "install", f"Turn on Guild Install {where}.")
    if application.get("bot_require_code_grant"):
        text = "Turn off Requires OAuth2 Code Grant under Bot in the Developer Portal."
        return Finding(Verdict.FAIL, "install", text)
    scopes = (contexts[GUILD_INSTALL].get("oauth2_install_params") or {}).get("scopes", ["bot"])
    advice = ["turn off User Install"] * (len(contexts) > 1)
    advice += ["add the bot scope to Guild Install"] * ("bot" not in scopes)
    if advice:
        text = f"Add App on its profile can add it without the bot: {' and '.join(advice)} {where}."
        return Finding(Verdict.NOTE, "install", text)
    return Finding(Verdict.OK, "install", "It is added to servers, with its bot.")


def _ownership(settings: Settings, number: int) -> Finding:
    path, claim = settings.database, Claim(number, settings.move_to_application == number)
    ours = Finding(Verdict.OK, "owner", "No other application has this database.")
    unknown = Finding(Verdict.SKIP, "owner", "Mend the database first.")  # its own line says how
    try:
        if not path.exists():
            return ours
        with closing(schema.read_only(path)) as db:
            schema.version_in(db, path)  # raises for a file that this release must not use
            if not application.is_anothers(db, number):
                return ours
            try:
                application.check(db, path, claim)
            except UnusableError as error:
                return Finding(Verdict.FAIL, "owner", str(error))
    except (sqlite3.Error, StorageError, OSError):
        return unknown
    text = "The next start moves this database here from another application, for good."
    return Finding(Verdict.NOTE, "owner", text)


async def _commands(bot: HobbitBot, application: int, sync: bool) -> Finding:
    await bot.load_commands()
    registration = Registration(bot.tree, application)
    if sync:
        await registration.bring_up_to_date()
    if not (differences := await registration.differences()):
        return Finding(Verdict.OK, "commands", "Discord has this release's.")
    if not bot.settings.database.exists():
        return Finding(Verdict.OK, "commands", "The first start registers them.")
    faults = [f"{how}: {', '.join(sorted(names))}." for how, names in differences.items()]
    advice = "Restart the bot, or run `hobbit-bot doctor --sync-commands`."
    return Finding(Verdict.FAIL, "commands", " ".join([*faults, advice]))
