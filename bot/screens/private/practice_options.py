"""The way into a practice game: a button that offers one, and the page of its options."""

from msgspec.structs import replace

from bot.screens.lobby.settings import AI_CHOICES, level_items, option_item
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS, title_of
from bot.screens.screen import Action, Button, Item, Screen, Select, Style
from engine.games.game import AI_LEVELS
from engine.games.registry import GAMES
from engine.model.practice import PracticeChoice, opponents_in
from engine.model.table import Table

GAME = "game"  # the tag of the menu that changes all the others


def practice_button(
    label: str, game_id: str = "", level: str = "", style: Style = "primary"
) -> Button:
    """It does what `/hobbit practice` does with the same options, from any screen."""
    return Button(label, Action.PRACTICE, f"{game_id}.{level}", style)


def offer_in(argument: str) -> tuple[str, str] | None:
    """The game and level of a `practice_button`. A modified client can send anything."""
    game_id, dot, level = argument.partition(".")
    is_known = dot and game_id in ("", *GAMES) and level in ("", *AI_LEVELS)
    return (game_id, level) if is_known else None


def _argument(choice: PracticeChoice) -> str:
    variants, start = "+".join(choice.variants), choice.start or ""
    return f"{choice.game_id}.{choice.level}.{choice.opponents}.{variants}.{start}"


def choice_in(argument: str) -> PracticeChoice | None:
    """From a control on the page of options. A modified client can send anything."""
    try:
        game_id, level, opponents, variants, start = argument.split(".")
        chosen = tuple(variants.split("+")) if variants else ()
        choice = PracticeChoice(game_id, level, int(opponents), chosen, start or None)
    except ValueError:
        return None
    return choice if choice.is_possible else None


def changed(choice: PracticeChoice, menu: str, values: list[str]) -> PracticeChoice | None:
    """After one of the page's menus is used, other than that of the game."""
    match menu, values:
        case "variants", _:
            known = GAMES[choice.game_id].variants
            choice = replace(choice, variants=tuple(it.id for it in known if it.id in values))
        case "ai", [value]:
            count, _, level = value.partition(":")
            counts = {str(n): n for n in opponents_in(choice.game_id)}
            choice = replace(choice, opponents=counts.get(count, 0), level=level)
        case "start", [value]:
            choice = replace(choice, start=value)
        case _:
            return None
    return choice if choice.is_possible else None


def opponents(reader: Reader, count: int, level: str) -> str:
    """Such as ``2 normal AI players``."""
    phrases = {
        "easy": Phrase("{n} easy AI player", "{n} easy AI players"),
        "normal": Phrase("{n} normal AI player", "{n} normal AI players"),
        "hard": Phrase("{n} hard AI player", "{n} hard AI players"),
    }
    return reader.text(phrases[level], n=count)


def options_page(
    reader: Reader, choice: PracticeChoice, open_table: Table | None, viewer: int
) -> Screen:
    """Its controls carry the choice, so nothing is stored until the game begins."""
    lines = [reader.text("**Your next practice game**")]
    # The tag names the one game that this page has said it will end.
    tag = open_table.id if open_table else ""
    label = reader.text("Start a new game")
    buttons = [Button(label, Action.PRACTISE_AS, _argument(choice), "success", tag=tag)]
    if open_table:
        warning = Phrase(
            "Starting it ends your unfinished practice game of {game}, which then does not count."
        )
        lines.append(reader.text(warning, game=title_of(open_table.game)))
        buttons.append(practice_button(reader.text("Back to my game"), style="secondary"))
    return Screen("\n".join(lines), viewer, (*_menus(reader, choice), tuple(buttons)))


def _menus(reader: Reader, choice: PracticeChoice) -> list[Select]:
    game, screens = GAMES[choice.game_id], SCREENS[choice.game_id]

    def menu(placeholder: str, tag: str, items: tuple[Item, ...]) -> Select:
        return Select(placeholder, Action.PRACTICE_OPTIONS, items, _argument(choice), tag=tag)

    games = tuple(
        Item(reader.text(it.title), key, reader.text(it.genre), default=key == game.id)
        for key, it in SCREENS.items()
    )
    rivals = tuple(
        Item(
            opponents(reader, count, level),
            f"{count}:{level}",
            reader.text(AI_CHOICES[level].explanation),
            default=(count, level) == (choice.opponents, choice.level),
        )
        for level in AI_LEVELS
        for count in opponents_in(game.id)
    )
    menus = [menu(reader.text("Game"), GAME, games), menu(reader.text("Opponents"), "ai", rivals)]
    if variants := tuple(
        option_item(reader, screens.variants[it.id], it.id, it.id in choice.variants)
        for it in game.variants
    ):
        chosen = menu(reader.text("Variants: none"), "variants", variants)
        menus.append(replace(chosen, least=0, most=len(variants)))
    if game.levels:
        levels = level_items(reader, game.id, choice.start)
        menus.append(menu(reader.text("Starting level"), "start", levels))
    return menus
