"""Logging: one line a record on stderr, with no token in it."""

import logging
import re
import sys
from types import TracebackType

REDACTED = "<redacted>"
# At DEBUG these log message bodies and SQL parameters, which hold hands and seeds.
TALKATIVE_LIBRARIES = ("discord", "aiosqlite")

_TOKENS = re.compile(
    r"""
      (?P<route>/(?:webhooks|interactions)/\d+/)[\w.%-]+
    | aW50ZXJhY3Rpb246[\w-]+              # an interaction token: "interaction:" in Base64
    | \b[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}  # a bot token
    | (?<=://)[^\s/]+(?=@)                # the name and password in a proxy's address
    """,
    re.VERBOSE | re.ASCII,
)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that arguments and tracebacks are covered too."""

    def __init__(self, token: str | None = None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%S%z")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if self._token:
            text = text.replace(self._token, REDACTED)
        text = _TOKENS.sub(lambda found: (found["route"] or "") + REDACTED, text)
        # Escaped, so that a player's name cannot forge a line or steer the terminal.
        return _CONTROLS.sub(lambda found: repr(found[0])[1:-1], text)


def set_up_logging(level: str, token: str | None = None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in TALKATIVE_LIBRARIES:
        logging.getLogger(name).setLevel(max(logging.INFO, logging.getLogger().level))
    logging.getLogger("discord.client").addFilter(_is_not_about_voice)
    sys.excepthook = _log_crash


def _is_not_about_voice(record: logging.LogRecord) -> bool:
    return "voice will NOT be supported" not in str(record.msg)


def _log_crash(
    kind: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    logging.getLogger(__name__).critical("Stopped by a bug", exc_info=(kind, error, traceback))
