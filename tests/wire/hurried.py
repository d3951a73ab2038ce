"""The real command line, with the waits that are named in its first argument made shorter.

It speaks only English, since reading the other languages would slow each of the many starts.
"""

import json
import sys
from importlib import import_module

from bot.cli import app
from bot.screens.languages import LANGUAGES
from bot.screens.reader import ENGLISH
from engine.model.table import DEFAULT_LANGUAGE

if __name__ == "__main__":
    LANGUAGES.readers = {DEFAULT_LANGUAGE: ENGLISH}
    for place, value in json.loads(sys.argv.pop(1)).items():
        module, name = place.rsplit(".", 1)
        assert hasattr(import_module(module), name), place
        setattr(import_module(module), name, value)
    app(prog_name="hobbit-bot")
