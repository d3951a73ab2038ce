"""A game's rules, as short private pages."""

from bot.screens.game import Topic
from bot.screens.reader import Phrase, Reader
from bot.screens.registry import SCREENS, title_of
from bot.screens.screen import Action, Button, Item, Screen, Select, in_rows
from engine.games.game import Game
from engine.games.registry import GAMES

_SHARED_TOPICS = {
    "clocks": Topic(
        Phrase("Clocks and absence"),
        Phrase(
            "The host sets the pace: **Live** is 2 minutes a turn, **Slow** 12, 24 or 48 hours, "
            "and **Relaxed** has no clock. Nor does a game on your own."
        ),
        Phrase("In a slow game you also have three days in reserve, for when you are late."),
        Phrase(
            "If your time runs out, the AI moves for you. Miss two turns in a row and it keeps "
            "your seat until you press **I'm back**."
        ),
        Phrase(
            "You rank last if the AI has your seat at the end, or if you missed at least three "
            "turns and over a quarter of them all. **More** shows how many you may still miss."
        ),
        Phrase(
            "Need a break? Press **More**, then **Ask to pause**. Most players must agree, and "
            "it can last a month."
        ),
    ),
    "messages": Topic(
        Phrase("DMs and pings"),
        Phrase(
            "Your secrets go only to you. `/hobbit hand` shows them again, and works with DMs "
            "closed."
        ),
        Phrase(
            "In a game with cards, your hand also comes as one DM, and you can play from there."
        ),
        Phrase(
            "You are pinged when the table waits for you, or has news that you missed. "
            "`/hobbit preferences` turns DMs and pings off or on."
        ),
        Phrase("Lost the table in the chat? `/hobbit table` brings it to the bottom."),
    ),
    "leaving": Topic(
        Phrase("Leaving a game"),
        Phrase(
            "You can leave a lobby freely. Once play begins, `/hobbit leave` resigns, and you "
            "rank last. The AI takes your seat while two people remain; otherwise the last "
            "person wins."
        ),
        Phrase(
            "`/hobbit end` asks to call the game off. If every person agrees, nobody wins or "
            "loses. Anyone can decline, and your offer lapses when you next move."
        ),
        Phrase(
            "If only those who are away have not agreed, they get ten minutes to come back, or "
            "a day in a slow game. Then the game is called off, and they keep a loss."
        ),
        Phrase(
            "On your own against the AI, you can stop at any time, and the game does not count."
        ),
    ),
    "ratings": Topic(
        Phrase("Ratings"),
        Phrase(
            "Your rating starts at 1000, rises when you finish ahead of other people, and falls "
            "when you finish behind them. The AI's places and the size of a win do not count."
        ),
        Phrase(
            "It moves more after a surprise, and while you are new. It also creeps up as the "
            "bot grows surer of you. So a newcomer in second place can gain more than a regular "
            "who wins."
        ),
        Phrase(
            "People who tie share the places that they span. Resigning, or being absent, counts "
            "as coming last. Someone who never made a move is left out."
        ),
        Phrase(
            "The lobby says whether a game is rated. Two people can play three rated games "
            "together in 24 hours."
        ),
    ),
}


def topics(game: Game) -> dict[str, Topic]:
    """In reading order. Games that share a key give it the same title."""
    variants = {"variants": _variants(game)} if game.variants or game.levels else {}
    return {**SCREENS[game.id].topics, **variants, **_SHARED_TOPICS}


def rules_button(reader: Reader, game: Game) -> Button:
    return Button(reader.text("Rules"), Action.RULES, game.id, emoji="📖")


def rules_page(reader: Reader, game: Game, key: str | None, viewer: int) -> Screen:
    """A topic that the game lacks gives its first page, and a way to the game that has it."""
    known = topics(game)
    shown = key if key in known else next(iter(known))
    lines = [f"### {_heading(reader, game, known[shown])}", *map(reader.text, known[shown].lines)]
    buttons = []
    if following := list(known)[list(known).index(shown) + 1 :]:
        # Translators: a button that opens the next page of the rules.
        label = reader.text("Next: {topic}", topic=known[following[0]].title)
        buttons.append(Button(label, Action.RULES, f"{game.id}:{following[0]}", "primary"))
    for other in (other for other in GAMES.values() if other is not game):
        label, argument = reader.text("Rules of {game}", game=title_of(other)), other.id
        if key != shown and (topic := topics(other).get(key or "")):
            note = Phrase("-# “{topic}” belongs to {game}: see the button below.")
            lines.insert(0, reader.text(note, topic=topic.title, game=title_of(other)))
            label, argument = _heading(reader, other, topic), f"{other.id}:{key}"
        buttons.append(Button(label, Action.RULES, argument))
    items = tuple(
        Item(reader.text(topic.title), name, default=name == shown) for name, topic in known.items()
    )
    select = Select(reader.text("Topic"), Action.RULES, items, game.id)
    return Screen("\n".join(lines), viewer, (select, *in_rows(buttons)))


def _heading(reader: Reader, game: Game, topic: Topic) -> str:
    return reader.text("{game}: {topic}", game=title_of(game), topic=topic.title)


def _variants(game: Game) -> Topic:
    screens = SCREENS[game.id]
    lines = [Phrase("The host can choose any of these under **Settings**.")]
    for name, what, _ in (screens.variants[variant.id] for variant in game.variants):
        lines.append(Phrase("- **{variant}**: {explanation}", variant=name, explanation=what))
    for name, what, _ in (screens.levels[level] for level in game.levels):
        lines.append(Phrase("- **{level} level**: {explanation}", level=name, explanation=what))
    if game.levels:
        lines.append(Phrase("Seats may start at different levels, to give a newcomer a chance."))
    return Topic(Phrase("Variants"), *lines)
