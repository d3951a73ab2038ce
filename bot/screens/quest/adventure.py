"""An Adventure card in front of one player: the odds, the risks and the buttons."""

from bot.screens.game import Cast, Section
from bot.screens.quest import terms
from bot.screens.quest.terms import JEWEL, PROVISION, RING, SMAUG, THRESHOLD, WARNING
from bot.screens.screen import ROW_WIDTH, Action, Button, Item, Select, in_rows
from bot.screens.words import count, listed, one_line, percent, shorten
from engine.games.quest import dice
from engine.games.quest.attempts import challenge_of
from engine.games.quest.challenge import Challenge, Odds, Payment, Reroll, reroll_move
from engine.games.quest.parts import PROVISIONS_TO_ATTEMPT
from engine.games.quest.view import Phase, View

_BEST_REROLLS = 3
_MOST_PAYMENTS = 4 * ROW_WIDTH - 1  # four rows, less Give up
_DETAIL = 48  # of a label, leaving room for its verb and odds


def card_line(view: View) -> str:
    card = view.adventure_card
    return f"⚔️ {terms.title(card)} needs {terms.symbols(card.needs)} and pays {card.jewels}{JEWEL}."


def prospects(view: View, seat: int) -> str:
    """What a seat brings to the card, and its chance."""
    shields, rerolls, axes = view.edition.tracks.symbols(view.dwarves[seat].markers)
    gifts = [terms.amounts((shields, axes, 0)), count(rerolls, "reroll") if rerolls else ""]
    chance = _chance(challenge_of(view, seat).odds())
    return f"Your tracks give {listed(filter(None, gifts)) or 'nothing yet'}: {chance}."


def _chance(odds: Odds) -> str:
    if not odds.chance:
        return "**no roll can win**"
    if percent(odds.free) == percent(odds.chance):
        return f"**{percent(odds.chance)}** to win"
    free = f"{percent(odds.free)} without spending" if odds.free else "only by spending"
    return f"**{percent(odds.chance)}** to win, {free}"


def risk(view: View) -> str:
    """Counted over the whole set of tiles, since a view does not say which are drawn."""
    tiles = view.edition.tiles
    provisions = -min(tile.provisions for tile in tiles)
    steps = -min(sum(min(0, step) for step in tile.steps) for tile in tiles)
    losses = [f"{provisions}{PROVISION}"] * (provisions > 0)
    losses += [count(steps, "track step")] * (steps > 0)
    harms = [f"lose up to {listed(losses, 'or')}"] if losses else []
    if heads := sum(tile.count for tile in tiles if tile.smaug):
        outcome = "end the game" if view.smaug == 1 else "move Smaug"
        harms.append(f"{heads} of {sum(tile.count for tile in tiles)} {outcome}")
    return f"Failing draws a Dragon tile{': ' if harms else ''}{'; '.join(harms)}."


def smaug_warning(view: View, cause: str) -> str:
    if view.smaug > 1:
        return f"{WARNING} {cause} {SMAUG} Smaug flies a step closer."
    end = "everybody loses" if "bitter" in view.variants else "the game ends"
    return f"{WARNING} {cause} {SMAUG} Smaug reaches Lake-town and **{end}**."


def turn(view: View, cast: Cast) -> Section:
    """Three lines and the buttons, for the player whose turn it is."""
    seat = view.queue[0]
    name = f"{cast.badges[seat]} {cast.names[seat]}"
    step = {Phase.OFFER: _offer, Phase.REROLL: _reroll, Phase.PAY: _pay}[view.phase]
    lines, rows = step(view, name)
    return Section([card_line(view), *lines], rows)


def cost(view: View, payment: Payment) -> str:
    """Plain text, fit for a label."""
    held = view.dwarves[view.queue[0]].abilities
    parts = [f"{payment.provisions}{PROVISION}"] if payment.provisions else []
    room = _DETAIL // max(1, len(payment.abilities))
    parts += [shorten(one_line(held[place].name), room) for place in payment.abilities]
    return shorten(" + ".join(parts), _DETAIL + 12)


def _offer(view: View, name: str) -> Section:
    seat = view.queue[0]
    chance = challenge_of(view, seat).odds().chance
    dangers = risk(view)
    passing = Button("Pass", Action.MOVE, "pass")
    if view.pass_moves_smaug:
        dangers += f" {smaug_warning(view, 'If you pass,')}"
        label = "Pass · ends the game" if view.smaug == 1 else "Pass · Smaug moves"
        passing = Button(label, Action.MOVE, "pass", "danger", SMAUG)
    attempt = Button(
        f"Attempt · {percent(chance)}",
        Action.MOVE,
        "attempt",
        "primary" if chance else "secondary",
        "🎲",
    )
    question = f"{name}, attempt or pass? {prospects(view, seat)}"
    return Section([question, dangers], ((attempt, passing),))


def _roll_line(view: View, name: str, challenge: Challenge) -> str:
    shown = dice.total(challenge.die, view.dice)
    lack = terms.amounts(need - has for need, has in zip(challenge.need, shown, strict=True))
    ring = f" The {RING} Ring can turn one die." if challenge.ring else ""
    return f"{name} has {terms.faces(view, view.dice)}: with tracks, still **{lack}** short.{ring}"


def _reroll(view: View, name: str) -> Section:
    challenge = challenge_of(view, view.queue[0])
    ranked = challenge.ranked_rerolls(view.dice)
    best = [reroll for reroll in ranked if reroll.thrown and reroll.odds.chance][:_BEST_REROLLS]
    buttons = [_reroll_button(view, reroll, best, first=reroll is ranked[0]) for reroll in best]
    most = "one die" if challenge.rerolls == 1 else f"up to {challenge.rerolls} dice"
    advice = f"You may reroll {most}, once."
    if best:
        advice += f" The first button gives {_chance(best[0].odds)}."
    if payments := challenge.payments(view.dice):
        label = f"Keep, and spend {cost(view, payments[0])}"
        buttons.append(Button(label, Action.MOVE, reroll_move(()), "success"))
    else:
        buttons.append(Button("Give up", Action.MOVE, reroll_move(())))
    items = tuple(
        Item(terms.symbols(challenge.die[face]), f"{face}.{place}", emoji="🎲")
        for place, face in enumerate(view.dice)
    )
    picker = Select("Or pick the dice to reroll", Action.PICK, items, most=challenge.rerolls)
    return Section([_roll_line(view, name, challenge), advice], (tuple(buttons), picker))


def _reroll_button(view: View, reroll: Reroll, offered: list[Reroll], *, first: bool) -> Button:
    thrown = shorten(terms.faces(view, reroll.thrown), _DETAIL)
    chance = percent(reroll.odds.chance)
    label = f"Reroll {thrown} · {chance}"
    if len({percent(o.odds.free) for o in offered if percent(o.odds.chance) == chance}) > 1:
        label += f" ({percent(reroll.odds.free)} free)"
    return Button(label, Action.MOVE, reroll.move, "primary" if first else "secondary")


def _pay(view: View, name: str) -> Section:
    seat = view.queue[0]
    challenge, provisions = challenge_of(view, seat), view.dwarves[seat].provisions
    buttons = []
    advice = f"Spend to win (you have {provisions}{PROVISION}), or give up and draw a Dragon tile."
    for payment in challenge.payments(view.dice)[:_MOST_PAYMENTS]:
        starves = provisions - payment.provisions < PROVISIONS_TO_ATTEMPT
        label = f"Spend {cost(view, payment)} to win"
        buttons.append(
            Button(label, Action.MOVE, payment.move, "success", WARNING if starves else JEWEL)
        )
    if any(button.emoji == WARNING for button in buttons):
        advice += f" {WARNING} leaves you under {THRESHOLD}, so you must pass until you get more."
    buttons.append(Button("Give up", Action.MOVE, "give_up", "danger"))
    return Section([_roll_line(view, name, challenge), advice], in_rows(buttons))
