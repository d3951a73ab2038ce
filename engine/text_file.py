"""The one way in which a person's file becomes text: `.env`, an edition or a record."""

import json
from pathlib import Path


class TextFileError(Exception):
    """Why a file gives no text, in words that follow its name. They never quote the file."""


def read_text(path: Path, most_bytes: int) -> str:
    """A file in UTF-8 or UTF-16, with or without a byte order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise TextFileError(f"cannot be read ({error.strerror})") from None
    if len(data) > most_bytes:
        raise TextFileError(f"is over {most_bytes:,} bytes, the most that it may be")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise TextFileError(
            f"is not UTF-8 or UTF-16 at line {line} (it may be ANSI, Windows-1252); "
            "save it as UTF-8"
        ) from None
