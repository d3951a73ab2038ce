"""The operator's settings: the environment, over `.env` in the working directory."""

import difflib
import io
import os
import re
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

ENV_FILE = Path(".env")
PREFIX = "HOBBIT_"
TOKEN_VARIABLE = "DISCORD_TOKEN"
LONGEST_LINK = 512


class SettingsError(Exception):
    """The settings cannot be used. The text is one sentence, and never holds the token."""


class Settings(BaseModel):
    """What an operator can set. Only `load_settings` reads the environment and `.env`."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    token: SecretStr | None = None
    database: Path = Path("hobbit.db")
    workers: int = Field(default=1, ge=0, le=64)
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
    given = {
        name.upper(): value.strip()
        for source in (_read_env_file(), os.environ)
        for name, value in source.items()
        if value.strip()
    }
    for name in given:
        if name.startswith(PREFIX) and name not in FIELDS:
            raise SettingsError(_unknown_variable(name))
    values = {FIELDS[name]: value for name, value in given.items() if name in FIELDS}
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        name = variable_for(str(problem["loc"][0]))
        raise SettingsError(f"{name} cannot be used: {cause}.") from None


def _read_env_file() -> dict[str, str]:
    try:
        text = ENV_FILE.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise SettingsError(f"{ENV_FILE} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise SettingsError(f"{ENV_FILE} is not UTF-8 (it may be UTF-16); save it as UTF-8.")
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        # The line is never quoted, because it may hold the token.
        if binding.error or (binding.key and binding.value is None):
            source = binding.original.string
            line = binding.original.line + source.removesuffix(source.lstrip()).count("\n")
            raise SettingsError(f"Line {line} of {ENV_FILE} is not NAME=value or a # comment.")
        if binding.key and binding.value:
            values[binding.key] = binding.value
    return values


def _unknown_variable(name: str) -> str:
    endings = {field.upper(): variable for variable, field in FIELDS.items()}
    if close := difflib.get_close_matches(name.removeprefix(PREFIX), endings, n=1):
        return f"{name} is not a setting; did you mean {endings[close[0]]}?"
    return f"{name} is not a setting; the settings are {', '.join(FIELDS)}."
