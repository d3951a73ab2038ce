"""The real command line, with the waits that are named in its first argument made shorter."""

import json
import sys
from importlib import import_module

from bot.cli import app

if __name__ == "__main__":
    for place, value in json.loads(sys.argv.pop(1)).items():
        module, name = place.rsplit(".", 1)
        assert hasattr(import_module(module), name), place
        setattr(import_module(module), name, value)
    app(prog_name="hobbit-bot")
