"""The file for a hosting panel to run. It works here, or as a copy beside pyproject.toml.

docs/operators/hosting.md has the steps.
"""

import os
import sys
from pathlib import Path


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (a panel runs this even when the install failed)
        sys.exit("hobbit-bot needs Python 3.11 or newer: choose one in the panel's settings.")
    here = Path(__file__).resolve().parent
    project = here if (here / "pyproject.toml").exists() else here.parent
    if not (project / "deploy/supervise.py").exists():
        sys.exit("This file needs the rest of hobbit-bot: upload the whole project.")
    # Wherever the panel starts, .env and the database are in the project's folder.
    os.chdir(project)
    sys.path.insert(0, str(project))
    from deploy.supervise import supervise

    # It stays after a bad token, because a panel may restart whatever ends.
    sys.exit(supervise([sys.executable, "-m", "bot", "run"], stay=True))


if __name__ == "__main__":
    main()
