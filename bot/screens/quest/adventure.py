"""An Adventure card in front of one player: the odds, the risks and the buttons."""

from bot.screens.game import Section
from bot.screens.markup import as_label, one_line, shorten
from bot.screens.names import SeatNames
from bot.screens.quest import terms
from bot.screens.quest.terms import JEWEL, PROVISION, SMAUG, THRESHOLD, WARNING
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import ROW_WIDTH, Action, Button, Item, Select, Style, in_rows
from engine.games.quest import dice
from engine.games.quest.attempts import challenge_of
from engine.games.quest.challenge import Challenge, Odds, Payment, Reroll, reroll_move
from engine.games.quest.parts import PROVISIONS_TO_ATTEMPT
from engine.games.quest.view import Phase, View

_BEST_REROLLS = 3
_MOST_PAYMENTS = 4 * ROW_WIDTH - 1  # four rows, less Give up
_DETAIL = 48  # of a label, leaving room for its verb and odds

# Translators: giving up an attempt on an Adventure card, after the dice are rolled.
GIVE_UP = Phrase("Give up")
# Translators: a verb. To let an Adventure card go by.
PASS = Phrase("Pass")
SPEND = Phrase("Spend {cost} to win")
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


def card_line(reader: Reader, view: View, flavour: str = "") -> str:
    card = view.adventure_card
    line = Phrase("⚔️ {card} needs {symbols} and pays {jewels}💎.")
    if flavour:
        # Translators: {flavour} is a dash, and then the card's own line of story.
        line = Phrase("⚔️ {card} needs {symbols} and pays {jewels}💎{flavour}", flavour=flavour)
    return reader.text(
        line, card=terms.title(card), symbols=terms.symbols(reader, card.needs), jewels=card.jewels
    )


def prospects(reader: Reader, view: View, seat: int) -> str:
    """What a seat brings to the card, and its chance."""
    shields, rerolls, axes = view.edition.tracks.symbols(view.dwarves[seat].markers)
    gifts = [
        terms.amounts((shields, axes, 0)),
        reader.text(terms.REROLLS, n=rerolls) if rerolls else "",
    ]
    chance = _chance(reader, challenge_of(view, seat).odds())
    if not any(gifts):
        return reader.text("Your tracks give nothing yet: {chance}.", chance=chance)
    return reader.text(
        "Your tracks give {gifts}: {chance}.", gifts=[*filter(None, gifts)], chance=chance
    )


def _chance(reader: Reader, odds: Odds) -> str:
    chance, free = reader.percent(odds.chance), reader.percent(odds.free)
    # Translators: the chance of winning a card. It fills the blank {chance} of other messages.
    if not odds.chance:
        text = Phrase("**no roll can win**")
    elif free == chance:
        text = Phrase("**{percent}** to win")
    elif odds.free:
        text = Phrase("**{percent}** to win, {free} without spending", free=free)
    else:
        text = Phrase("**{percent}** to win, only by spending")
    return reader.text(text, percent=chance)


def risk(reader: Reader, view: View) -> str:
    """Counted over the whole set of tiles, since a view does not say which are drawn."""
    tiles = view.edition.tiles
    provisions = -min(tile.provisions for tile in tiles)
    steps = -min(sum(min(0, step) for step in tile.steps) for tile in tiles)
    losses = [f"{provisions}{PROVISION}"] * (provisions > 0)
    losses += [reader.plural("{n} track step", "{n} track steps", steps)] * (steps > 0)
    heads = sum(tile.count for tile in tiles if tile.smaug)
    return reader.text(
        _risk(bool(losses), bool(heads), view.smaug == 1),
        losses=reader.any_of(losses),
        some=heads,
        all=sum(tile.count for tile in tiles),
    )


def _risk(has_losses: bool, moves_smaug: bool, ends_game: bool) -> Phrase:
    # Translators: {some} of {all} counts the tiles that do so.
    match has_losses, moves_smaug, ends_game:
        case True, True, True:
            return Phrase(
                "Failing draws a Dragon tile: lose up to {losses}; {some} of {all} end the game."
            )
        case True, True, False:
            return Phrase(
                "Failing draws a Dragon tile: lose up to {losses}; {some} of {all} move Smaug."
            )
        case True, False, _:
            return Phrase("Failing draws a Dragon tile: lose up to {losses}.")
        case False, True, True:
            return Phrase("Failing draws a Dragon tile: {some} of {all} end the game.")
        case False, True, False:
            return Phrase("Failing draws a Dragon tile: {some} of {all} move Smaug.")
    return Phrase("Failing draws a Dragon tile.")


def smaug_warning(reader: Reader, view: View, *, is_last_to_pass: bool) -> str:
    step = "closer" if view.smaug > 1 else "loss" if "bitter" in view.variants else "end"
    return reader.text((_IF_YOU_PASS if is_last_to_pass else _IF_EVERYONE_PASSES)[step])


def turn(reader: Reader, view: View, names: SeatNames) -> Section:
    """Three lines and the buttons, for the player whose turn it is."""
    seat = view.queue[0]
    step = {Phase.OFFER: _offer, Phase.REROLL: _reroll, Phase.PAY: _pay}[view.phase]
    lines, rows, _ = step(reader, view, f"{names.badges[seat]} {names.bold[seat]}")
    return Section([card_line(reader, view), *lines], rows)


def cost(view: View, payment: Payment) -> str:
    """It holds an edition's own text, so it goes through `escape` or `as_label`."""
    held = view.dwarves[view.queue[0]].abilities
    parts = [f"{payment.provisions}{PROVISION}"] if payment.provisions else []
    room = _DETAIL // max(1, len(payment.abilities))
    parts += [shorten(one_line(held[place].name), room) for place in payment.abilities]
    return shorten(" + ".join(parts), _DETAIL + 12)


def _offer(reader: Reader, view: View, name: str) -> Section:
    seat = view.queue[0]
    chance = challenge_of(view, seat).odds().chance
    dangers = risk(reader, view)
    passing = Button(reader.text(PASS), Action.MOVE, "pass")
    if view.pass_moves_smaug:
        dangers += f" {smaug_warning(reader, view, is_last_to_pass=True)}"
        label = Phrase("Pass · ends the game") if view.smaug == 1 else Phrase("Pass · Smaug moves")
        passing = Button(reader.text(label), Action.MOVE, "pass", "danger", SMAUG)
    attempt = Button(
        reader.text("Attempt · {percent}", percent=reader.percent(chance)),
        Action.MOVE,
        "attempt",
        "primary" if chance else "secondary",
        "🎲",
    )
    question = reader.text("{name}, attempt or pass?", name=name)
    return Section([f"{question} {prospects(reader, view, seat)}", dangers], ((attempt, passing),))


def _roll_line(reader: Reader, view: View, name: str, challenge: Challenge) -> str:
    shown = dice.total(challenge.die, view.dice)
    line = reader.text(
        "{name} has {dice}: with tracks, still **{symbols}** short.",
        name=name,
        dice=terms.faces(reader, view, view.dice),
        symbols=terms.amounts(need - has for need, has in zip(challenge.need, shown, strict=True)),
    )
    return f"{line} {reader.text('The 💍 Ring can turn one die.')}" if challenge.ring else line


def _reroll(reader: Reader, view: View, name: str) -> Section:
    challenge = challenge_of(view, view.queue[0])
    ranked = challenge.ranked_rerolls(view.dice)
    best = [reroll for reroll in ranked if reroll.thrown and reroll.odds.chance][:_BEST_REROLLS]
    buttons = [
        _reroll_button(reader, view, reroll, best, first=reroll is ranked[0]) for reroll in best
    ]
    advice = reader.plural(
        "You may reroll one die, once.", "You may reroll up to {n} dice, once.", challenge.rerolls
    )
    if best:
        chance = _chance(reader, best[0].odds)
        advice += " " + reader.text("The first button gives {chance}.", chance=chance)
    if payments := challenge.payments(view.dice):
        # Translators: to keep the dice as they lie.
        label = reader.text("Keep, and spend {cost}", cost=as_label(cost(view, payments[0])))
        buttons.append(Button(label, Action.MOVE, reroll_move(()), "success"))
    else:
        buttons.append(Button(reader.text(GIVE_UP), Action.MOVE, reroll_move(())))
    items = tuple(
        Item(terms.symbols(reader, challenge.die[face]), f"{face}.{place}", emoji="🎲")
        for place, face in enumerate(view.dice)
    )
    picker = Select(
        reader.text("Or pick the dice to reroll"), Action.PICK, items, most=challenge.rerolls
    )
    return Section([_roll_line(reader, view, name, challenge), advice], (tuple(buttons), picker))


def _reroll_button(
    reader: Reader, view: View, reroll: Reroll, offered: list[Reroll], *, first: bool
) -> Button:
    percent = reader.percent
    chance = percent(reroll.odds.chance)
    label = Phrase("Reroll {dice} · {percent}")
    if len({percent(o.odds.free) for o in offered if percent(o.odds.chance) == chance}) > 1:
        # Translators: {free} is the chance of winning without spending anything.
        label = Phrase("Reroll {dice} · {percent} ({free} free)", free=percent(reroll.odds.free))
    thrown = shorten(terms.faces(reader, view, reroll.thrown), _DETAIL)
    style: Style = "primary" if first else "secondary"
    return Button(reader.text(label, dice=thrown, percent=chance), Action.MOVE, reroll.move, style)


def _pay(reader: Reader, view: View, name: str) -> Section:
    seat = view.queue[0]
    challenge, provisions = challenge_of(view, seat), view.dwarves[seat].provisions
    buttons = []
    advice = reader.text(
        "Spend to win (you have {provisions}🍞), or give up and draw a Dragon tile.",
        provisions=provisions,
    )
    for payment in challenge.payments(view.dice)[:_MOST_PAYMENTS]:
        starves = provisions - payment.provisions < PROVISIONS_TO_ATTEMPT
        label = reader.text(SPEND, cost=as_label(cost(view, payment)))
        buttons.append(
            Button(label, Action.MOVE, payment.move, "success", WARNING if starves else JEWEL)
        )
    if any(button.emoji == WARNING for button in buttons):
        # Translators: the sign stands for the buttons that carry it.
        advice += " " + reader.text(
            "⚠️ leaves you under {least}, so you must pass until you get more.", least=THRESHOLD
        )
    buttons.append(Button(reader.text(GIVE_UP), Action.MOVE, "give_up", "danger"))
    return Section([_roll_line(reader, view, name, challenge), advice], in_rows(buttons))
