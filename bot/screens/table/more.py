"""The private pages behind a running table's Help, Hint and More buttons."""

from bot.screens.faces import FACES
from bot.screens.rules import rules_button
from bot.screens.screen import Action, Button, Screen, in_rows
from bot.screens.table.cast import cast_of, names, rating_note
from bot.screens.table.fit import Text, fitted
from bot.screens.table.lobby import PACES
from bot.screens.table.log import LOG
from bot.screens.words import escape
from engine.game import Choice
from engine.tables.match import Sight


def help_page(sight: Sight) -> Screen:
    table = sight.table
    text = fitted(sight, lambda cast: Text([FACES[table.game_id].help(sight.view, cast)]))
    return Screen(text, sight.viewer, ((rules_button(table.game), LOG),), table.id)


def hint(sight: Sight, choice: Choice) -> Screen:
    move = FACES[sight.table.game_id].name_move(sight.view, cast_of(sight), choice.move)
    reason = choice.reason[:1].upper() + choice.reason[1:]
    return Screen(f"💡 **{move}.**{f' {escape(reason)}.' if reason else ''}", sight.viewer)


def more(sight: Sight) -> Screen:
    table = sight.table
    pace, limit = PACES[table.pace]
    timing = "No clock" if table.is_solo else f"{pace}, {limit}"
    lines = [
        f"**{table.game.title}** · {timing}. {rating_note(table)}",
        *(
            f"**{variant.name}**: {variant.explanation}"
            for variant in table.game.variants
            if variant.id in table.options.variants
        ),
        *_starting_levels(sight),
        f"-# Every roll and shuffle comes from a secret seed whose SHA-256 is `{table.seed_hash}`.",
        "-# Copy it if you doubt the dice: afterwards, `/hobbit history` has a record to check.",
        f"-# Table `{table.id}`",
    ]
    buttons = [rules_button(table.game), LOG]
    if sight.seat is not None and not table.is_solo:
        if not table.stop:
            buttons.append(Button("Ask to pause", Action.PAUSE))
        buttons.append(Button("Resign", Action.ASK, Action.RESIGN))
    if sight.seat is not None:
        buttons.append(Button("End the game", Action.ASK, Action.END))
    return Screen("\n".join(lines), sight.viewer, in_rows(buttons), table.id)


def _starting_levels(sight: Sight) -> list[str]:
    table, lines = sight.table, []
    for level in table.game.levels:
        if seats := [seat for seat, chosen in enumerate(table.levels) if chosen == level.id]:
            who = "" if len(seats) == len(table.seats) else f" for {names(cast_of(sight), seats)}"
            lines.append(f"**{level.name} level**{who}: {level.explanation}")
    return lines


def confirm_resigning(sight: Sight) -> Screen:
    if sight.table.is_solo:
        return confirm_ending(sight)
    after = "The AI takes your seat" if len(sight.table.people) > 2 else "The other person wins"
    text = f"Leaving now is resigning: you rank last. {after}."
    return Screen(text, sight.viewer, ((_RESIGN,),), sight.table.id)


def confirm_ending(sight: Sight) -> Screen:
    table = sight.table
    if sight.seat is None or table.is_solo:
        text = "End this game now? It will be void, and nobody wins."
        buttons: tuple[Button, ...] = (Button("End the game", Action.END, style="danger"),)
    else:
        text = (
            "If every person agrees, the game is called off and nobody wins or loses. "
            "To stop without their consent, resign: you then rank last."
        )
        label = "Agree to call it off" if "end" in table.votes else "Ask to call it off"
        buttons = (Button(label, Action.END, style="primary"), _RESIGN)
    return Screen(text, sight.viewer, (buttons,), table.id)


_RESIGN = Button("Resign", Action.RESIGN, style="danger")
