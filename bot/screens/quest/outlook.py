"""What an attempt is likely to bring: its chance, its cost, and the risk of failing."""

from collections import Counter

from bot.screens.names import SeatNames
from bot.screens.quest import terms
from bot.screens.quest.terms import PROVISION
from bot.screens.reader import Phrase, Reader
from engine.games.quest.attempts import challenge_of
from engine.games.quest.challenge import Challenge, Odds
from engine.games.quest.parts import Tile
from engine.games.quest.view import View

# By what Smaug's next step does.
_IF_YOU_PASS = {
    "closer": Phrase("⚠️ If you pass, 🐉 Smaug flies a step closer."),
    "end": Phrase("⚠️ If you pass, 🐉 Smaug reaches Lake-town and **the game ends**."),
    "loss": Phrase("⚠️ If you pass, 🐉 Smaug reaches Lake-town and **everybody loses**."),
}
_IF_EVERYONE_PASSES = {
    "closer": Phrase("⚠️ If everyone passes, 🐉 Smaug flies a step closer."),
    "end": Phrase("⚠️ If everyone passes, 🐉 Smaug reaches Lake-town and **the game ends**."),
    "loss": Phrase("⚠️ If everyone passes, 🐉 Smaug reaches Lake-town and **everybody loses**."),
}


def prospects(reader: Reader, view: View, seat: int) -> str:
    """What a win would probably spend, and what failing would bring."""
    challenge = challenge_of(view, seat)
    chance = challenge.odds().chance
    if not chance:
        win = reader.text("⚠️ **No roll can win**, so an attempt only draws a Dragon tile.")
    else:
        win = _likely_cost(reader, challenge, view.dwarves[seat].provisions)
    tiles = tiles_left(view)
    heads = sum(count for tile, count in tiles.items() if tile.smaug)
    if chance < 1 and heads and view.smaug == 1:
        if tiles.total() == 1:
            return f"{win} {reader.text('⚠️ The last Dragon tile would end the game.')}"
        # Translators: {some} of {all} counts the tiles that do so.
        risk = Phrase("⚠️ {some} of the {all} Dragon tiles left would end the game.")
        return f"{win} {reader.text(risk, some=heads, all=tiles.total())}"
    return f"{win} {reader.text('Failing draws a Dragon tile.')}" if 0 < chance < 1 else win


def _likely_cost(reader: Reader, challenge: Challenge, provisions: int) -> str:
    odds, unaided = challenge.odds(), challenge._replace(abilities=()).odds()
    if 2 * odds.free >= odds.chance:
        return reader.text("A win would probably spend nothing.")
    if 2 * unaided.chance >= odds.chance and unaided.chance > unaided.free:
        spent = round(unaided.provisions / (unaided.chance - unaided.free))
        line = Phrase("A win would probably spend {spent} of your {provisions}🍞.")
    elif spent := round(odds.provisions / odds.chance):
        line = Phrase("A win would probably spend an Ability and {spent} of your {provisions}🍞.")
    else:
        line = Phrase("A win would probably spend an Ability.")
    return reader.text(line, spent=spent, provisions=provisions)


def chance_of(reader: Reader, odds: Odds) -> str:
    chance, free = reader.percent(odds.chance), reader.percent(odds.free)
    # Translators: the chance of winning a card. It fills the blank {chance} of other messages.
    if free == chance:
        text = Phrase("**{percent}** to win")
    elif odds.free:
        text = Phrase("**{percent}** to win, {free} without spending", free=free)
    else:
        text = Phrase("**{percent}** to win, only by spending")
    return reader.text(text, percent=chance)


def tracks_give(reader: Reader, view: View, seat: int, names: SeatNames) -> str:
    shields, rerolls, axes = view.edition.tracks.symbols(view.dwarves[seat].markers)
    gifts = [terms.amounts((shields, axes, 0))] * bool(shields or axes)
    gifts += [reader.text(terms.REROLLS, n=rerolls)] * bool(rerolls)
    line = Phrase("{name}'s tracks give nothing yet.")
    if gifts:
        # Translators: {gifts} is such as "2🛡️ and 1 reroll".
        line = Phrase("{name}'s tracks give {gifts}.", gifts=gifts)
    return reader.text(line, name=names.bold[seat])


def tiles_left(view: View) -> Counter[Tile]:
    """Those that the next failure may draw. Once all are drawn, they are shuffled again."""
    every: Counter[Tile] = Counter()
    for tile in view.edition.tiles:
        every[tile] += tile.count
    return every - Counter(view.edition.tiles[drawn] for drawn in view.tiles_drawn) or every


def tile_risks(reader: Reader, view: View) -> str:
    """A tile may do several things, so the counts overlap."""
    tiles = tiles_left(view)
    hungry = {tile for tile in tiles if tile.provisions < 0}
    weakening = {tile for tile in tiles if min(tile.steps) < 0}
    most = f"{-min(tile.provisions for tile in tiles)}{PROVISION}"
    # Translators: each counts the Dragon tiles that do so, in the list that fills {effects}.
    kinds = [
        (hungry, Phrase("{n} takes up to {most}", "{n} take up to {most}", most=most)),
        (weakening, Phrase("{n} takes track steps", "{n} take track steps")),
        (hungry & weakening, Phrase("{n} takes both", "{n} take both")),
        ({tile for tile in tiles if tile.smaug}, Phrase("{n} moves Smaug", "{n} move Smaug")),
    ]
    effects = [reader.text(does, n=sum(tiles[it] for it in some)) for some, does in kinds if some]
    if not effects:
        return reader.text("The Dragon tiles that are left do no harm.")
    # Translators: {effects} is a list, such as "3 take both and 2 move Smaug".
    return reader.plural(
        "Of the {n} Dragon tile left, {effects}.",
        "Of the {n} Dragon tiles left, {effects}.",
        tiles.total(),
        effects=effects,
    )


def smaug_warning(reader: Reader, view: View, *, is_last_to_pass: bool) -> str:
    step = "closer" if view.smaug > 1 else "loss" if "bitter" in view.variants else "end"
    return reader.text((_IF_YOU_PASS if is_last_to_pass else _IF_EVERYONE_PASSES)[step])
