"""What a posted button says when it is clicked. It holds no state and no secret."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from bot.screens.screen import Action, Button, Link, Row, Select
from engine.tables.model import Table

_PREFIX = "h"


class Control(NamedTuple):
    table: str
    action: Action
    tag: str
    argument: str

    @property
    def custom_id(self) -> str:
        return ":".join((_PREFIX, *self))

    @classmethod
    def parse(cls, custom_id: str) -> "Control | None":
        try:
            prefix, table, action, tag, argument = custom_id.split(":", 4)
            return cls(table, Action(action), tag, argument) if prefix == _PREFIX else None
        except ValueError:
            return None


def tagged(rows: Iterable[Row], table: Table) -> tuple[Row, ...]:
    """Tie a game's controls to the decision, or the round, that they were made for."""

    def tag(action: Action) -> str:
        return table.round_tag if action is Action.ANSWER else table.decision_tag

    def tag_button(button: Button | Link) -> Button | Link:
        return replace(button, tag=tag(button.action)) if isinstance(button, Button) else button

    return tuple(
        replace(row, tag=tag(row.action)) if isinstance(row, Select) else (*map(tag_button, row),)
        for row in rows
    )
