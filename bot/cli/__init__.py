"""The `hobbit-bot` command. A subcommand imports discord.py only when it runs."""

from typing import Annotated

import typer

from bot.cli.backup import backup
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.edition import edition
from bot.cli.restore import restore
from bot.cli.run import run
from bot.cli.simulate import simulate
from bot.cli.verify import verify

VERSION = "0.1.0"

app = typer.Typer(
    help="Two Hobbit board games for Discord. An unofficial fan project.",
    no_args_is_help=True,
    add_completion=False,
    # A plain traceback shows no locals, and passes through the redacting hook in bot.logs.
    pretty_exceptions_enable=False,
    pretty_exceptions_show_locals=False,
)
for command in (run, doctor, backup, restore, demo, simulate, verify):
    app.command()(command)
app.add_typer(edition, name="edition")


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"hobbit-bot {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Holds the options that come before a subcommand."""
