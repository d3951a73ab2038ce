"""What `hobbit-bot doctor` checks. It is safe beside a running bot, and never joins the gateway."""

import asyncio
import os
import shutil
from collections.abc import Iterator, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from bot.client import HobbitBot
from bot.run import NO_TOKEN, TRY_LATER, CannotRunError, explained_failures, invite_link, point_at
from bot.settings import Settings, SettingsError, load_settings
from engine.edition_files import read_folder
from engine.storage.backup import JOURNALS, checked_version
from engine.storage.errors import StorageError
from engine.storage.schema import MIGRATIONS

MEGABYTE = 1_000_000
# Beyond the database's own size, which a migration or a backup may need again.
SPARE_BYTES = 100 * MEGABYTE
DISCORD_PATIENCE = 30
ABOUT_DISCORD = ("token", "endpoint", "commands")
# Discord adds ids and defaults to a definition, so only these parts are compared.
_DEFINING = (
    *("type", "name", "description", "required", "choices", "value", "options", "autocomplete"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types"),
    *("contexts", "default_member_permissions", "nsfw"),
)


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAIL = "FAIL"
    SKIP = "skip"


class Finding(NamedTuple):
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
    if not path.exists():
        return f"{path} does not exist; the first start creates it."
    if not path.is_file():
        raise StorageError(f"{path} is not a file; make HOBBIT_DATABASE name one.")
    version, newest = checked_version(path), len(MIGRATIONS)
    sound = f"{path} is sound, at version {version}"
    if version < newest:
        return f"{sound}; the next start takes it to {newest}, so back it up first."
    return f"{sound}."


def _disk(database: Path) -> str:
    folder = next(parent for parent in (*database.parents, database) if parent.exists())
    if not folder.is_dir():
        raise StorageError(f"{folder} is not a folder; change HOBBIT_DATABASE.")
    files = [Path(f"{database}{ending}") for ending in ("", ".lock", *JOURNALS)]
    present = [file for file in files if file.is_file()]
    for path in (folder, *present):
        if not os.access(path, os.W_OK):
            raise StorageError(
                f"{path} is not writable; give it to the bot's user, or change HOBBIT_DATABASE."
            )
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
            # Not `login`, which would open and migrate the database.
            user = await bot.http.static_login(token)
            application = await bot.http.application_info()
            number = int(application["id"])
            text = f"It is {user['username']}'s. Invite it with {invite_link(number)}"
            findings.append(Finding(Verdict.OK, "token", text))
            findings.append(_endpoint(application))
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
        if error.exit_code == TRY_LATER:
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


async def _commands(bot: HobbitBot, application: int, sync: bool) -> Finding:
    await bot.load_commands()
    wanted = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    if sync:
        await bot.http.bulk_upsert_global_commands(application, wanted)
    ours, theirs = _by_name(wanted), _by_name(await bot.http.get_global_commands(application))
    if not (theirs or bot.settings.database.exists()):
        return Finding(Verdict.OK, "commands", "None yet; the first start registers them.")
    differences = {
        "Missing": ours.keys() - theirs.keys(),
        "Out of date": {name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name]},
        "Not of this release": theirs.keys() - ours.keys(),
    }
    faults = [f"{how}: {', '.join(sorted(names))}." for how, names in differences.items() if names]
    if faults:
        advice = "Run `hobbit-bot doctor --sync-commands`."
        return Finding(Verdict.FAIL, "commands", " ".join([*faults, advice]))
    return Finding(Verdict.OK, "commands", "Discord has this release's.")


def _by_name(commands: list[Any]) -> dict[str, Any]:
    """Each command and subcommand, by what a user types."""
    found = {}
    for command in map(_essence, commands):
        for option in command.pop("options", ()):
            found[f"/{command['name']} {option['name']}"] = option
        found[f"/{command['name']}"] = command
    return found


def _essence(part: Any) -> Any:
    if isinstance(part, list):
        return [_essence(item) for item in part]
    if not isinstance(part, dict):
        return part
    given = ((key, part.get(key)) for key in _DEFINING)
    return {k: _essence(v) for k, v in given if v is not False and v not in (None, [])}
