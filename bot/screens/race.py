"""What the chart of a finished game shows, and the same in words."""

from collections.abc import Collection

from bot.scenes.race import RaceChart, Runner
from bot.screens.names import SeatNames
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from engine.games.game import Race
from engine.model.table import Table

_TOLD = 4  # of each seat's scores, in words


def race_chart(
    reader: Reader, table: Table, race: Race, names: SeatNames, standing_out: Collection[int]
) -> RaceChart | None:
    """None for a game that ended before anybody scored."""
    if not any(map(any, race.scores)):
        return None
    runners = tuple(
        Runner(
            table.game.figures[seat.figure],
            seat.figure,
            names.pictured[number],
            tuple(scores[number] for scores in race.scores),
            number in standing_out,
        )
        for number, seat in enumerate(table.seats)
    )
    caption = reader.text(SCREENS[table.game_id].race_caption)
    return RaceChart(table.game_id, caption, runners, race.stages)


def race_in_words(reader: Reader, chart: RaceChart) -> str:
    last = len(chart.runners[0].scores) - 1
    steps = sorted({-(-last * part // _TOLD) for part in range(1, _TOLD + 1)})
    # Translators: such as "Jewels by card, after 5, 10 and 15."
    opening = reader.text(
        "{caption}, after {steps}.", caption=chart.caption, steps=[*map(reader.number, steps)]
    )
    lines = (
        reader.labelled(runner.name, (reader.number(runner.scores[step]) for step in steps)) + "."
        for runner in chart.runners
    )
    return " ".join([opening, *lines])
