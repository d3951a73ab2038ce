"""A game's rules, as short private pages."""

from bot.screens.game import Topic
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Action, Button, Item, Screen, Select, in_rows
from engine.games.game import Game
from engine.games.registry import GAMES

_MANNERS = {
    "clocks": Topic(
        "Clocks and absence",
        "The host sets the pace: **Live** is 2 minutes a turn, **Slow** 24 hours, and **Relaxed** "
        "has no clock. Nor does a game on your own.",
        "If your time runs out, the AI moves for you. Miss two turns in a row and it keeps your "
        "seat until you press **I'm back**.",
        "You rank last if the AI has your seat at the end, or if you missed at least three turns "
        "and over a quarter of them all. **More** shows how many you may still miss.",
        "Need a break? Press **More**, then **Ask to pause**. Most players must agree.",
    ),
    "messages": Topic(
        "DMs and pings",
        "Your secrets go only to you. `/hobbit hand` shows them again, and works with DMs closed.",
        "In a game with cards, your hand also comes as one DM, and you can play from there.",
        "You are pinged only when the table is waiting for you. `/hobbit preferences` turns DMs "
        "and pings off or on.",
        "Lost the table in the chat? `/hobbit table` brings it to the bottom.",
    ),
    "leaving": Topic(
        "Leaving a game",
        "You can leave a lobby freely. Once play begins, `/hobbit leave` resigns, and you rank "
        "last. The AI takes your seat while two people remain; otherwise the last person wins.",
        "`/hobbit end` asks to call the game off. If every person agrees, nobody wins or loses. "
        "Anyone can decline, and your offer lapses when you next move.",
        "If only those who are away have not agreed, they get ten minutes to come back, or a day "
        "in a slow game. Then the game is called off, and they keep a loss.",
        "On your own against the AI, you can stop at any time, and the game does not count.",
    ),
    "ratings": Topic(
        "Ratings",
        "Your rating starts at 1000, rises when you finish ahead of other people, and falls when "
        "you finish behind them. The AI's places and the size of a win do not count.",
        "It moves more after a surprise, and while you are new. It also creeps up as the bot "
        "grows surer of you. So a newcomer in second place can gain more than a regular who wins.",
        "People who tie share the places that they span. Resigning, or being absent, counts as "
        "coming last. Someone who never made a move is left out.",
        "The lobby says whether a game is rated. Two people can play three rated games together "
        "in 24 hours.",
    ),
}


def topics(game: Game) -> dict[str, Topic]:
    """In reading order. Games that share a key give it the same title."""
    variants = {"variants": _variants(game)} if game.variants or game.levels else {}
    return {**SCREENS[game.id].topics, **variants, **_MANNERS}


def rules_button(game: Game) -> Button:
    return Button("Rules", Action.RULES, game.id, emoji="📖")


def rules_page(reader: Reader, game: Game, key: str | None, viewer: int) -> Screen:
    """A topic that the game lacks gives its first page, and a way to the game that has it."""
    known = topics(game)
    shown = key if key in known else next(iter(known))
    lines = [f"### {game.title}: {known[shown].title}", *known[shown].lines]
    buttons = []
    if following := list(known)[list(known).index(shown) + 1 :]:
        label = f"Next: {known[following[0]].title}"
        buttons.append(Button(label, Action.RULES, f"{game.id}:{following[0]}", "primary"))
    for other in (other for other in GAMES.values() if other is not game):
        label, argument = f"Rules of {other.title}", other.id
        if key != shown and (topic := topics(other).get(key or "")):
            lines.insert(0, f"-# “{topic.title}” belongs to {other.title}: see the button below.")
            label, argument = f"{other.title}: {topic.title}", f"{other.id}:{key}"
        buttons.append(Button(label, Action.RULES, argument))
    items = tuple(Item(topic.title, name, default=name == shown) for name, topic in known.items())
    select = Select("Topic", Action.RULES, items, game.id)
    return Screen("\n".join(lines), viewer, (select, *in_rows(buttons)))


def _variants(game: Game) -> Topic:
    return Topic(
        "Variants",
        "The host can choose any of these under **Settings**.",
        *(f"- **{variant.name}**: {variant.explanation}" for variant in game.variants),
        *(f"- **{level.name} level**: {level.explanation}" for level in game.levels),
        *["Seats may start at different levels, to give a newcomer a chance."] * bool(game.levels),
    )
