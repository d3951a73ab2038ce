"""What each seat alone may know, and whether a message gives it to someone else."""

import re
from collections import Counter
from typing import NamedTuple

from bot.screens.controls import Control
from engine.games.hobbiton.parts import HOLES
from tests.cogs.test_secrecy import PANEL_MARKS

KINDS = ("hand", "bid", "peek")


class Secret(NamedTuple):
    """How one secret reads in a message."""

    kind: str
    table: str
    owner: int | None  # None if nobody may see it
    pattern: str


def patterns_in(view):
    if hand := getattr(view, "hand", None):
        yield "hand", r"(?<!\d)" + r"\D+".join(map(str, hand)) + r"(?!\d)"
        if view.bid is not None:
            yield "bid", rf"You bid \W*{hand[view.bid]}\b"
    if peek := getattr(view, "peek", None):
        yield "peek", rf"(?i)saw .*{peek.face}.* at \W*{HOLES[peek.hole]}"


def secrets_of(match):
    if match.state is None:
        return
    table = match.table
    for seed in (match.hidden.seed, match.hidden.ai_seed):
        yield Secret("seed", table.id, None, seed)
    for seat in range(len(table.seats)):
        for kind, pattern in patterns_in(match.rules.view(match.state, seat)):
            yield Secret(kind, table.id, match.user_at(seat), pattern)


class Secrecy:
    """Reads each new message for the secrets that there were before or after its step."""

    def __init__(self):
        self._before = []
        self.seen_by_owner = Counter()  # shows that the patterns still match the screens

    def leaks(self, news, matches):
        now = [secret for match in matches for secret in secrets_of(match)]
        still_open = {match.table.id for match in matches}
        secrets = {*now, *(secret for secret in self._before if secret.table in still_open)}
        self._before = now
        for version in news:
            yield from self._leaks_in(version, secrets)

    def _leaks_in(self, version, secrets):
        whole = "\n".join([version.text, *version.values, *version.custom_ids])
        if version.reader is None:
            for marks in PANEL_MARKS.values():
                if any(mark in whole for mark in marks):
                    yield f"a private panel is public:\n{version.text}"
        # Two tables can hold the same card, and two people can peek at the same hole.
        tables = {Control.parse(custom_id).table for custom_id in version.custom_ids} - {""}
        text = "\n".join([version.text, *version.values])
        found = [
            secret
            for secret in secrets
            if (not tables or secret.table in tables) and re.search(secret.pattern, text)
        ]
        own = {s.pattern for s in found if version.reader and s.owner == version.reader}
        for secret in found:
            if secret.pattern in own:
                self.seen_by_owner[secret.kind] += 1
            else:
                yield f"a {secret.kind} is visible to another:\n{version.text}"
