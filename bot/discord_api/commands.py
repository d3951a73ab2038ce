"""The slash commands that Discord has registered, held against those of this release."""

from typing import Any

import discord
from discord import app_commands

from bot.discord_api.inner_names import register_commands, registered_commands

# Discord adds ids and defaults to a definition, so only these parts are compared.
_DEFINING = (
    *("type", "name", "description", "required", "choices", "value", "options", "autocomplete"),
    *("min_value", "max_value", "min_length", "max_length", "channel_types"),
    *("contexts", "integration_types", "default_member_permissions", "nsfw"),
)
_TRANSLATIONS = ("name_localizations", "description_localizations")
# An Activity's command, which the Developer Portal adds. A bulk update must keep it.
_ENTRY_POINT = 4


class Registration:
    """One application's global commands."""

    def __init__(self, tree: app_commands.CommandTree[Any], application: int) -> None:
        self._tree = tree
        self._client: discord.Client = tree.client
        self._application = application

    async def wanted(self) -> list[Any]:
        """This release's commands, with their translations."""
        tree = self._tree
        assert tree.translator
        return [
            await it.get_translated_payload(tree, tree.translator) for it in tree.get_commands()
        ]

    async def differences(self) -> dict[str, set[str]]:
        """The names of the commands that differ, by how they do."""
        return _differences(await self.wanted(), await self._fetch())

    async def bring_up_to_date(self) -> None:
        wanted, registered = await self.wanted(), await self._fetch()
        if _differences(wanted, registered):
            kept = [command for command in registered if command.get("type") == _ENTRY_POINT]
            await register_commands(self._client, self._application, [*wanted, *kept])

    async def _fetch(self) -> list[Any]:
        return await registered_commands(self._client, self._application)


def _differences(wanted: list[Any], registered: list[Any]) -> dict[str, set[str]]:
    ours = _by_name(wanted)
    theirs = _by_name([it for it in registered if it.get("type") != _ENTRY_POINT])
    found = {
        "Missing": ours.keys() - theirs.keys(),
        "Out of date": {name for name in ours.keys() & theirs if ours[name] != theirs[name]},
        "Not of this release": theirs.keys() - ours.keys(),
    }
    return {how: names for how, names in found.items() if names}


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
    translations = {key: part[key] for key in _TRANSLATIONS if part.get(key)}
    return translations | {
        k: _essence(v) for k, v in given if v is not False and v not in (None, [])
    }
