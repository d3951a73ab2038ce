"""What a posted button says when it is clicked. It holds no state and no secret."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.screens.screen import Action, Button, Row, Select
from engine.model.table import PACES, Table, Terms

_PREFIX = "h"
_Tagged = TypeVar("_Tagged", Button, Select)


def custom_id(table: str, action: Action, tag: str, argument: str) -> str:
    return ":".join((_PREFIX, table, action, tag, argument))


class Control(NamedTuple):
    """The parts of a button's or a menu's `custom_id`."""

    table: str
    action: Action
    tag: str
    argument: str

    @property
    def custom_id(self) -> str:
        return custom_id(*self)

    @classmethod
    def parse(cls, custom_id: str) -> "Control | None":
        try:
            prefix, table, action, tag, argument = custom_id.split(":", 4)
            return cls(table, Action(action), tag, argument) if prefix == _PREFIX else None
        except ValueError:
            return None


def tagged(rows: Iterable[Row], table: Table) -> tuple[Row, ...]:
    """Tie a game's controls to the decision, or the round, that they were made for."""

    def tag(control: _Tagged) -> _Tagged:
        is_early = control.action is Action.ANSWER
        return replace(control, tag=table.round_tag if is_early else table.decision_tag)

    return tuple(
        tag(row)
        if isinstance(row, Select)
        else tuple([tag(item) if isinstance(item, Button) else item for item in row])
        for row in rows
    )


def terms_tag(terms: Terms) -> str:
    """So that a click accepts the terms that its message showed."""
    return f"{terms.pace}{terms.rated:d}"


def terms_in(tag: str) -> Terms | None:
    """The reverse of `terms_tag`."""
    every = (Terms(pace, rated) for pace in PACES for rated in (False, True))
    return next((terms for terms in every if terms_tag(terms) == tag), None)
