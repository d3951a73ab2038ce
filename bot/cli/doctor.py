"""`hobbit-bot doctor`."""

from typing import Annotated

import typer


def doctor(
    sync_commands: Annotated[
        bool, typer.Option("--sync-commands", help="Register this release's slash commands first.")
    ] = False,
) -> None:
    """Check the settings, database, editions, token and commands, and say how to mend each."""
    from bot.doctor import Verdict, examine

    failed = False
    for finding in examine(sync_commands):
        failed |= finding.verdict is Verdict.FAIL
        line = f"{finding.verdict:<4}  {finding.subject + ':':<10}{finding.text}"
        typer.echo(line.encode(errors="backslashreplace"))
    raise typer.Exit(int(failed))
