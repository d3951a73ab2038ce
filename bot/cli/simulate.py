"""`hobbit-bot simulate`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from bot.cli.common import GAME_HELP, fail, game_named, one_of
from engine.games.edition import built_in
from engine.games.edition_files import EditionFileError, read_edition
from engine.games.game import Game
from engine.games.simulation import Simulation, seat_kinds


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)],
    seats: Annotated[
        str, typer.Option(help="Who plays, in turn order: random or an AI level, with commas.")
    ] = "normal,normal",
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    variant: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A variant to play. Repeatable.")
    ] = None,
    level: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="The starting level: one for all, or one for each seat."),
    ] = None,
    edition: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="A house edition to play."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play games between AI seats, without Discord, and print the figures."""
    chosen = game_named(game)
    kinds = _kinds(chosen, seats)
    variants = _variants(chosen, _split(variant))
    levels = _levels(chosen, _split(level), len(kinds))
    try:
        components = read_edition(edition, chosen) if edition else built_in(chosen)
    except EditionFileError as error:
        fail(error, 1)
    for lacking in chosen.lacking(components):
        if lacking in variants:
            cause = f"has no components for the variant {lacking!r}"
            fail(EditionFileError(edition or Path(components.name), cause), 1)
    simulation = Simulation(chosen, components, kinds, variants, levels)
    console = Console(stderr=True)
    for _ in track(simulation.run(games, seed), chosen.title, total=games, console=console):
        pass
    figures = simulation.figures()
    if as_json:
        asked = {"seed": seed, "variants": variants, "levels": levels, "edition": components.name}
        typer.echo(json.dumps(figures | asked))
    else:
        _print_tables(figures, levels)


def _split(values: Sequence[str] | None) -> list[str]:
    return [part for value in values or () for part in value.split(",")]


def _kinds(game: Game, seats: str) -> list[str]:
    kinds = [one_of(kind, seat_kinds(game), "--seats") for kind in seats.split(",")]
    if len(kinds) not in game.seats:
        raise typer.BadParameter(
            f"{game.title} takes {game.seats[0]} to {game.seats[-1]} seats, not {len(kinds)}.",
            param_hint="--seats",
        )
    return kinds


def _variants(game: Game, names: Sequence[str]) -> tuple[str, ...]:
    if names and not game.variants:
        raise typer.BadParameter(f"{game.title} has no variants.", param_hint="--variant")
    known = [variant.id for variant in game.variants]
    chosen = {one_of(name, known, "--variant") for name in names}
    return tuple(name for name in known if name in chosen)


def _levels(game: Game, names: Sequence[str], seats: int) -> tuple[str, ...]:
    if not names:
        return (game.default_level,) * seats if game.default_level else ()
    if not game.levels:
        raise typer.BadParameter(f"{game.title} has no starting levels.", param_hint="--level")
    if len(names) not in (1, seats):
        raise typer.BadParameter(
            f"Give one level, or one for each of the {seats} seats, not {len(names)}.",
            param_hint="--level",
        )
    known = [*game.levels]
    return tuple(one_of(name, known, "--level") for name in names) * (seats // len(names))


def _print_tables(figures: dict[str, Any], levels: Sequence[str]) -> None:
    seats = Table("Seat", "Player", Column("Wins", justify="right"))
    for seat, (kind, share) in enumerate(zip(figures["seats"], figures["win_share"], strict=True)):
        seats.add_row(str(seat + 1), f"{kind} ({levels[seat]})" if levels else kind, f"{share:.1%}")
    totals = Table("Figure", Column("Value", justify="right"))
    for name, value in figures.items():
        if isinstance(value, int | float):
            style = ".1%" if name.endswith("_rate") else "," if isinstance(value, int) else ".1f"
            totals.add_row(name.replace("_", " ").capitalize(), format(value, style))
    Console().print(seats, totals)
