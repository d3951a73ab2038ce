"""Small helpers for sentences, and the one place where users' text is made harmless."""

import re
from collections.abc import Iterable

NO_BREAK = "\u00a0"

_MARKUP = re.compile(r"[\\*_~`|>#\[\]()<-]")
_TRIGGER = re.compile(r"[@:<]|\.(?=\S)")
_ZERO_WIDTH = "\u200b"
# Controls, line separators, and the marks that would turn the rest of a line backwards.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    """For labels, where Discord reads no markup."""
    return _UNPRINTABLE.sub(" ", text).strip() or "?"


def escape(text: str) -> str:
    """Show text as typed: no markup, mention, timestamp, emoji code or link."""
    unmarked = _MARKUP.sub(lambda mark: f"\\{mark[0]}", one_line(text))
    return _TRIGGER.sub(lambda trigger: trigger[0] + _ZERO_WIDTH, unmarked)


def unbroken(text: str, name: str) -> str:
    """So that a narrow screen wraps around the text, or within the name in it."""
    return name.join(part.replace(" ", NO_BREAK) for part in text.split(name))


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways to count an emoji."""
    return len(text.encode("utf-16-le")) // 2


def shorten(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    return kept.rstrip() + "…"


def count(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number} {singular if number == 1 else plural or singular + 's'}"


def listed(items: Iterable[str], word: str = "and") -> str:
    *others, last = [*items] or [""]
    return f"{', '.join(others)} {word} {last}" if others else last


def percent(chance: float) -> str:
    """Never rounds a real chance to 0%, or a real risk to 100%."""
    if 1e-9 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1 - 1e-9:
        return ">99%"
    return f"{chance:.0%}"


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def moment(time: float, style: str = "R") -> str:
    """A timestamp that each reader's Discord shows in their own time."""
    return f"<t:{round(time)}:{style}>"
