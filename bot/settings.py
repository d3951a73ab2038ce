"""The operator's settings: the environment, over `.env` in the working directory."""

import difflib
import io
import logging
import os
import re
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from dotenv.parser import parse_stream
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    TypeAdapter,
    ValidationError,
    field_validator,
)

from engine.text_file import TextFileError, read_text

ENV_FILE = Path(".env")
# The example is under 1 kB, and the parser's time grows with the square of a line's length.
LARGEST_ENV_FILE = 10_000
PREFIX = "HOBBIT_"
TOKEN_VARIABLE = "DISCORD_TOKEN"
LONGEST_LINK = 512

# What editors and browsers make of the name: .env.txt, env, .ENV and so on.
_MISNAMED = re.compile(r"\.?env(\.(txt|text|rtf|env))*[. ]*", re.IGNORECASE)
# A slip of a letter or two is this alike. HOBBIT_DATABASE_PORT, which a platform may set, is not.
_MISSPELT = 0.82

log = logging.getLogger(__name__)


class SettingsError(Exception):
    """The settings cannot be used. The text is one sentence, and never holds the token."""


class Settings(BaseModel):
    """What an operator can set. Only `load_settings` reads the environment and `.env`."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    token: SecretStr | None = None
    database: Path = Path("hobbit.db")
    workers: int = Field(default=1, ge=0, le=64)
    move_to_application: int | None = Field(default=None, gt=0)
    discord_url: str | None = None
    editions: Path | None = None
    privacy_url: str | None = None
    pictures: bool = True
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("token")
    @classmethod
    def _bare_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        bare = re.sub(r"(?i)^bot\s+", "", token.get_secret_value().strip())
        if not re.fullmatch(r"[\w.\-]+", bare, re.ASCII):
            raise ValueError(
                "it holds a space, a quote or another sign that no token has; paste it again"
            )
        return SecretStr(bare)

    @field_validator("database", "editions")
    @classmethod
    def _expand_home(cls, path: Path | None) -> Path | None:
        if path is None:
            return None
        if not str(path).isprintable():
            raise ValueError("a backslash in double quotes is an escape; use single quotes")
        try:
            return path.expanduser()
        except RuntimeError:
            raise ValueError("the home folder after ~ is unknown") from None

    @field_validator("discord_url")
    @classmethod
    def _http_address(cls, url: str | None) -> str | None:
        return None if url is None else _address(url, "http://127.0.0.1:8080").rstrip("/")

    @field_validator("privacy_url")
    @classmethod
    def _link_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        address = _address(url, "https://example.org/privacy")
        if len(address) > LONGEST_LINK:
            raise ValueError(f"Discord takes no link of over {LONGEST_LINK} characters")
        return address

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level


def _address(url: str, example: str) -> str:
    try:
        return str(TypeAdapter(HttpUrl).validate_python(url))
    except ValidationError:
        raise ValueError(f"it should be an address such as {example}") from None


def variable_for(field: str) -> str:
    return TOKEN_VARIABLE if field == "token" else PREFIX + field.upper()


FIELDS = {variable_for(field): field for field in Settings.model_fields}


def load_settings() -> Settings:
    """Read the settings, or raise a `SettingsError` that names the variable and the cause."""
    in_file = _read_env_file()
    if TOKEN_VARIABLE in in_file:
        _make_env_file_private()
    given = in_file | _tidied(os.environ)
    if misnamed := _misnamed_env_file():
        advice = f"There is no {ENV_FILE}, and {misnamed!r} is not read; rename it to {ENV_FILE}."
        if TOKEN_VARIABLE not in given:
            raise SettingsError(advice)
        log.warning(advice)
    for name in given:
        if name.startswith(PREFIX) and name not in FIELDS:
            if meant := _meant_by(name):
                raise SettingsError(f"{name} is not a setting; did you mean {meant}?")
            # Only a plain name is shown: a mangled line may have the token before its =.
            if name in in_file and name.isidentifier():
                log.warning("%s is ignored; the settings are %s.", name, ", ".join(FIELDS))
    values = {FIELDS[name]: value for name, value in given.items() if name in FIELDS}
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        name = variable_for(str(problem["loc"][0]))
        raise SettingsError(f"{name} cannot be used: {cause}.") from None


def env_file_exposure() -> str | None:
    """A sentence of advice if `.env` holds a token that every user can read, or else None."""
    with suppress(SettingsError, OSError):
        if _anyone_can_read_env_file() and TOKEN_VARIABLE in _read_env_file():
            return (
                f"{ENV_FILE} holds the token, and every user of this machine can read it; "
                f"give it to the bot's user, and run chmod 600 {ENV_FILE}."
            )
    return None


def _anyone_can_read_env_file() -> bool:
    """Access for a group alone is somebody's choice, and may be how the bot's user gets in."""
    if os.name != "posix" or not ENV_FILE.is_file():
        return False
    return bool(ENV_FILE.stat().st_mode & stat.S_IROTH)


def _make_env_file_private() -> None:
    with suppress(OSError):  # a read-only mount, say; `env_file_exposure` still tells of it
        # Closing somebody else's file, as root could, might lock the bot's own user out.
        if _anyone_can_read_env_file() and ENV_FILE.stat().st_uid == os.geteuid():
            ENV_FILE.chmod(ENV_FILE.stat().st_mode & stat.S_IRWXU)


def _misnamed_env_file() -> str | None:
    with suppress(OSError):
        if not ENV_FILE.exists():
            for path in sorted(ENV_FILE.parent.iterdir()):
                if _MISNAMED.fullmatch(path.name) and path.is_file():
                    return path.name
    return None


def _tidied(variables: Mapping[str, str]) -> dict[str, str]:
    return {name.upper(): value.strip() for name, value in variables.items() if value.strip()}


def _read_env_file() -> dict[str, str]:
    try:
        text = read_text(ENV_FILE, LARGEST_ENV_FILE) if ENV_FILE.exists() else ""
    except OSError as error:
        raise SettingsError(f"{ENV_FILE} cannot be read ({error.strerror}).") from None
    except TextFileError as error:
        raise SettingsError(f"{ENV_FILE} {error}.") from None
    if "\0" in text:
        # Otherwise a line that PowerShell's >> added would be passed over without a word.
        raise SettingsError(f"{ENV_FILE} is not plain text, or mixes encodings; write it anew.")
    values = {}
    for binding in parse_stream(io.StringIO(text, newline=None)):
        # The line is never quoted, because it may hold the token.
        if binding.error or (binding.key and binding.value is None):
            source = binding.original.string
            line = binding.original.line + source.removesuffix(source.lstrip()).count("\n")
            raise SettingsError(f"Line {line} of {ENV_FILE} is not NAME=value or a # comment.")
        if binding.key and binding.value:
            values[binding.key] = binding.value
    return _tidied(values)


def _meant_by(name: str) -> str | None:
    """The setting of which this is a likely misspelling."""
    endings = {field.upper(): variable for variable, field in FIELDS.items()}
    endings |= dict.fromkeys((TOKEN_VARIABLE, "BOT_TOKEN"), TOKEN_VARIABLE)
    close = difflib.get_close_matches(name.removeprefix(PREFIX), endings, n=1, cutoff=_MISSPELT)
    return endings[close[0]] if close else None
