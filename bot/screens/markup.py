"""Discord's markup and lengths, and the one place where users' text is made harmless."""

import re
import unicodedata

NO_BREAK = "\u00a0"

_MARKUP = re.compile(r"[\\*_~`|>#\[\]()<-]")
_TRIGGER = re.compile(r"[@:<]|\.(?=\S)")
_ZERO_WIDTH = "\u200b"
# Controls, line separators, and the marks that would turn the rest of a line backwards.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_UNSEEN = re.compile(r"\*\*|\\(?=\W|_)|[\ufe0f\u200b\u2068\u2069]")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def one_line(text: str) -> str:
    """Without line breaks or controls, and never blank."""
    return _UNPRINTABLE.sub(" ", text).strip() or "?"


def escape(text: str) -> str:
    """Show text as typed: no markup, mention, timestamp, emoji code or link."""
    unmarked = _MARKUP.sub(lambda mark: f"\\{mark[0]}", one_line(text))
    return _isolated(_TRIGGER.sub(lambda trigger: trigger[0] + _ZERO_WIDTH, unmarked))


def as_label(text: str, limit: int = 80) -> str:
    """Users' text for a button, a menu or alt text, where Discord reads no markup."""
    return _isolated(shorten(one_line(text), limit))


def _isolated(text: str) -> str:
    """Right-to-left text would otherwise pull the numbers after it to its other side."""
    if text.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def unbroken(text: str, name: str) -> str:
    """So that a narrow screen wraps around the text, or within the name in it."""
    return name.join(part.replace(" ", NO_BREAK) for part in text.split(name))


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways to count an emoji."""
    return len(text.encode("utf-16-le")) // 2


def visible_length(text: str) -> int:
    """Near enough what a reader sees: no bold, and an emoji or an escaped sign counts once."""
    return len(_UNSEEN.sub("", text))


def shorten(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore")
    return kept.rstrip() + "…"


def moment(time: float, style: str = "R") -> str:
    """A timestamp that each reader's Discord shows in their own time."""
    return f"<t:{round(time)}:{style}>"


def message_link(guild: int, channel: int, message: int) -> str:
    """To a message, or to its channel if the message is 0."""
    url = f"https://discord.com/channels/{guild}/{channel}"
    return f"{url}/{message}" if message else url
