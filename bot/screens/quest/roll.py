"""A roll that has fallen short: the likely answers, and behind one more button the others."""

from collections.abc import Sequence

from bot.screens.game import Section
from bot.screens.markup import as_label, escape, one_line, shorten, visible_length
from bot.screens.quest import terms
from bot.screens.quest.outlook import chance_of
from bot.screens.quest.terms import JEWEL, NUMBERS, PROVISION, THRESHOLD, WARNING
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import LABEL_ROOM, Action, Button, Item, Select, Style, in_rows
from engine.games.game import joined
from engine.games.quest import dice
from engine.games.quest.attempts import challenge_of
from engine.games.quest.challenge import Challenge, Payment, Reroll
from engine.games.quest.parts import PROVISIONS_TO_ATTEMPT
from engine.games.quest.shortcuts import KEEP
from engine.games.quest.view import Phase, View

OTHER_CHOICES = "choices"  # the page
_LIKELY_PAYMENTS, _LISTED_REROLLS, _LISTED_PAYMENTS = 2, 5, 14
_DETAIL = 60  # the most that a list of Abilities takes

# Translators: giving up an attempt on an Adventure card, after the dice are rolled.
GIVE_UP = Phrase("Give up")
SPEND = Phrase("Spend {cost} to win")


def question(reader: Reader, view: View, name: str) -> Section:
    """The best reroll, the plainest ways to pay, and a way to the rest."""
    challenge = challenge_of(view, view.queue[0])
    payments, is_reroll = challenge.payments(view.dice), view.phase is Phase.REROLL
    likely = payments[: 1 if is_reroll else _LIKELY_PAYMENTS]
    notes, buttons = _payments(reader, view, likely)
    if is_reroll and (rerolls := _hopeful(challenge, view)):
        best = rerolls[0]
        is_first = best == challenge.ranked_rerolls(view.dice)[0]
        button = _reroll_button(reader, view, best, "primary" if is_first else "secondary")
        buttons.insert(0 if is_first else len(buttons), button)
        asked = reader.text(
            "The best reroll is {dice}: {chance}.",
            dice=terms.faces(reader, view, best.thrown),
            chance=chance_of(reader, best.odds),
        )
    elif not any(way.provisions for way in payments):
        asked = reader.text("Use up an Ability to win, or give up and draw a Dragon tile.")
    else:
        asked = reader.text(
            "Spend to win (you have {provisions}🍞), or give up and draw a Dragon tile.",
            provisions=view.dwarves[view.queue[0]].provisions,
        )
    if not (is_reroll and payments):
        buttons.append(_give_up_button(reader, view, payments))
    if is_reroll or likely != payments:
        buttons.append(Button(reader.text("Other choices"), Action.PAGE, OTHER_CHOICES))
    lines = [f"{_shortfall(reader, view, name, challenge)} {asked}", *notes]
    return Section(lines, (tuple(buttons),), [dice_line(reader, view)])


def every_choice(reader: Reader, view: View, name: str) -> Section:
    """The better rerolls with their odds, a menu for any other, and the ways to pay."""
    challenge = challenge_of(view, view.queue[0])
    lines = [dice_line(reader, view), _shortfall(reader, view, name, challenge)]
    payments = challenge.payments(view.dice)[:_LISTED_PAYMENTS]
    rerolls = _hopeful(challenge, view)[:_LISTED_REROLLS] if view.phase is Phase.REROLL else []
    notes, paying = _payments(reader, view, payments, NUMBERS[len(rerolls) :])
    rows = in_rows([*paying, _give_up_button(reader, view, payments)])
    if view.phase is Phase.PAY:
        return Section([*lines, *notes], rows)
    lines.append(
        reader.plural(
            "You may reroll one die, once.",
            "You may reroll up to {n} dice, once.",
            challenge.rerolls,
        )
    )
    buttons = []
    for number, reroll in zip(NUMBERS, rerolls, strict=False):
        faces, chance = terms.faces(reader, view, reroll.thrown), chance_of(reader, reroll.odds)
        # Translators: {chance} is such as "45% to win".
        lines.append(f"{number} {reader.text('{dice}: {chance}.', dice=faces, chance=chance)}")
        buttons.append(_reroll_button(reader, view, reroll, "primary", f"{number} "))
    items = tuple(
        Item(terms.symbols(reader, challenge.die[face]), f"{face}.{place}", emoji="🎲")
        for place, face in enumerate(view.dice)
    )
    picker = Select(
        reader.text("Or pick the dice to reroll"), Action.PICK, items, most=challenge.rerolls
    )
    return Section([*lines, *notes], (*in_rows(buttons), picker, *rows))


def dice_line(reader: Reader, view: View) -> str:
    """With what the tracks add, or the shortfall would not follow from the card's needs."""
    shields, _, axes = view.edition.tracks.symbols(view.dwarves[view.queue[0]].markers)
    line = Phrase("🎲 The dice show {dice}.")
    if added := terms.amounts((shields, axes, 0)):
        line = Phrase("🎲 The dice show {dice}, and tracks add {symbols}.", symbols=added)
    return reader.text(line, dice=terms.faces(reader, view, view.dice))


def cost(reader: Reader, view: View, payment: Payment) -> str:
    """It holds an edition's own text, so it goes through `escape` or `as_label`."""
    held = view.dwarves[view.queue[0]].abilities
    parts = [f"{payment.provisions}{PROVISION}"] if payment.provisions else []
    room = _DETAIL // max(1, len(payment.abilities))
    return " + ".join(
        [
            *parts,
            *(shorten(one_line(reader.printed(held[n].name)), room) for n in payment.abilities),
        ]
    )


def _hopeful(challenge: Challenge, view: View) -> list[Reroll]:
    return [it for it in challenge.ranked_rerolls(view.dice) if it.thrown and it.odds.chance]


def _shortfall(reader: Reader, view: View, name: str, challenge: Challenge) -> str:
    shown = dice.total(challenge.die, view.dice)
    short = terms.amounts(need - has for need, has in zip(challenge.need, shown, strict=True))
    line = Phrase("{name}, your roll is **{symbols}** short.")
    if challenge.ring:
        line = Phrase("{name}, your roll is **{symbols}** short before the 💍 Ring turns a die.")
    return reader.text(line, name=name, symbols=short)


def _reroll_button(
    reader: Reader, view: View, reroll: Reroll, style: Style, number: str = ""
) -> Button:
    percent, faces = reader.percent(reroll.odds.chance), terms.faces(reader, view, reroll.thrown)
    label = reader.text("Reroll {dice} · {percent}", dice=faces, percent=percent)
    if visible_length(number + label) > LABEL_ROOM:
        label = reader.plural(
            "Reroll {n} die · {percent}",
            "Reroll {n} dice · {percent}",
            len(reroll.thrown),
            percent=percent,
        )
    return Button(number + label, Action.MOVE, reroll.move, style)


def _after_keeping(view: View, move: str) -> str:
    return joined(KEEP, move) if view.phase is Phase.REROLL else move


def _give_up_button(reader: Reader, view: View, payments: Sequence[Payment]) -> Button:
    """Keeping dice that cannot win fails at once."""
    move = _after_keeping(view, "give_up") if payments else KEEP
    return Button(reader.text(GIVE_UP), Action.MOVE, move, "danger")


def _payments(
    reader: Reader, view: View, payments: Sequence[Payment], numbers: str = NUMBERS
) -> tuple[list[str], list[Button]]:
    """A button for each, and the lines that say what their labels have no room for."""
    spare = view.dwarves[view.queue[0]].provisions - PROVISIONS_TO_ATTEMPT
    starving = [way for way in payments if way.provisions > spare and not view.is_last_card]
    lines, buttons, unused = [], [], iter(numbers)
    for payment in payments:
        label = reader.text(SPEND, cost=as_label(cost(reader, view, payment)))
        if payment.abilities and visible_length(label) > LABEL_ROOM:
            number, spent = next(unused), escape(cost(reader, view, payment))
            # Translators: {number} is a sign such as ①, which stands for a button.
            lines.append(reader.text("{number} spends {cost} to win.", number=number, cost=spent))
            label = f"{number} {_counted_cost(reader, payment)}"
        emoji = WARNING if payment in starving else JEWEL
        move = _after_keeping(view, payment.move)
        buttons.append(Button(label, Action.MOVE, move, "success", emoji))
    if starving:
        lines.append(
            reader.text(
                "⚠️ Spending {provisions}🍞 leaves you under {least}, "
                "so you must pass until you get more.",
                provisions=min(way.provisions for way in starving),
                least=THRESHOLD,
            )
        )
    return lines, buttons


def _counted_cost(reader: Reader, payment: Payment) -> str:
    label = Phrase("Spend {n} Ability", "Spend {n} Abilities")
    if payment.provisions:
        label = Phrase("Spend {provisions}🍞 + {n} Ability", "Spend {provisions}🍞 + {n} Abilities")
    return reader.text(label, n=len(payment.abilities), provisions=payment.provisions)
