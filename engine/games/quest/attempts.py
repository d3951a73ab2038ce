"""The AI in an Adventure: attempt or pass, what to reroll, and how to pay."""

from itertools import combinations
from math import prod
from statistics import fmean

from engine.games.game import Choice
from engine.games.quest import dice
from engine.games.quest.challenge import Challenge, Payment, challenge_for, reroll_move
from engine.games.quest.motives import Code, Motive
from engine.games.quest.parts import INITIATIVE, PROVISIONS_TO_ATTEMPT
from engine.games.quest.view import Phase, View
from engine.games.quest.worth import Worth

_GRAIN = 1000  # worths go into the dice's whole-number sums in thousandths of a jewel
_ABILITIES_WEIGHED = 4  # in every combination; with more, only singly and all together
_NEXT_PLAYER_WINS = 0.7
_FIRST_ANSWER = 0.55  # what answering a card first is worth, as a share of its jewels
_HANDED_BACK = 0.6  # the share of that which the rivals regain on the card after
_WORTH_DENYING = 0.65  # a rival's win costs them provisions, so is worth less than its jewels


def challenge_of(view: View, seat: int) -> Challenge:
    return challenge_for(view.edition, view.adventure_card, view.dwarves[seat], view.ring == seat)


def by_best_odds(view: View, worth: Worth) -> Choice:
    """Attempts when it pays, takes the likeliest reroll, and never gives up a card it can win."""
    challenge = challenge_of(view, worth.seat)
    if view.phase is Phase.OFFER:
        odds = challenge.odds()
        spent = odds.provisions * worth.provisions(1)
        prize = _prize(view, _NEXT_PLAYER_WINS * bool(_able_rivals(view)))
        gain = odds.chance * prize - spent + (1 - odds.chance) * worth.failure
        return _attempt_or_pass(view, worth, gain, odds.chance)
    if view.phase is Phase.REROLL:
        best = challenge.ranked_rerolls(view.dice)[0]
        return Choice(best.move, Motive("likeliest_reroll", best.odds.chance))
    return _cheapest(view, worth, challenge)[0]


def by_best_return(view: View, worth: Worth) -> Choice:
    """Weighs every roll by its jewels less its cost, so it saves provisions for richer cards."""
    challenge = challenge_of(view, worth.seat)
    prize, given_away = _stakes(view, worth)
    choice = _best_return(view, worth, challenge, prize - given_away)
    # The order of play is the reason only if it would otherwise have gone for the card.
    declines = choice.move in ("pass", "give_up")
    if declines and given_away and _best_return(view, worth, challenge, prize).move != choice.move:
        return Choice(choice.move, Motive("winner_answers_last"))
    return choice


def move_worths(view: View, worth: Worth) -> dict[str, float]:
    """Each legal move's, as `by_best_return` weighs them."""
    challenge = challenge_of(view, worth.seat)
    prize, given_away = _stakes(view, worth)
    prize -= given_away
    if view.phase is Phase.PAY:
        ways = challenge.payments(view.dice)
        wins = {way.move: prize - worth.cost(challenge, way) for way in ways}
        return wins | {"give_up": worth.failure}
    returns = dice.expectations(_returns(view, worth, challenge, prize))
    if view.phase is Phase.OFFER:
        gain = dice.before_rolling(returns, challenge.rerolls) / dice.OUTCOMES**2 / _GRAIN
        return {"attempt": gain, "pass": worth.smaug_step() if view.pass_moves_smaug else 0}
    return {
        reroll_move(thrown): returns[kept] / dice.OUTCOMES / _GRAIN
        for thrown, kept in dice.rerolls(view.dice, challenge.rerolls).items()
    }


def _stakes(view: View, worth: Worth) -> tuple[float, float]:
    """What winning the card brings, and what it gives away."""
    all_miss = prod(1 - challenge_of(view, seat).odds().chance for seat in _able_rivals(view))
    return _prize(view, _WORTH_DENYING * (1 - all_miss)), _first_answer(view, worth, all_miss)


def _best_return(view: View, worth: Worth, challenge: Challenge, prize: float) -> Choice:
    if view.phase is Phase.PAY:
        choice, cost = _cheapest(view, worth, challenge)
        if prize - cost >= _giving_up(view, worth):
            return choice
        return Choice("give_up", Motive("saves_for_later"))
    returns = dice.expectations(_returns(view, worth, challenge, prize))
    if view.phase is Phase.OFFER:
        gain = dice.before_rolling(returns, challenge.rerolls) / dice.OUTCOMES**2 / _GRAIN
        return _attempt_or_pass(view, worth, gain, challenge.odds().chance)
    choices = dice.rerolls(view.dice, challenge.rerolls)
    ranked = challenge.ranked_rerolls(view.dice)
    best = max(ranked, key=lambda reroll: returns[choices[reroll.thrown]])
    why: Code = "best_reroll" if best.odds.chance == ranked[0].odds.chance else "cheaper_reroll"
    return Choice(reroll_move(best.thrown), Motive(why, best.odds.chance))


def _prize(view: View, denied: float) -> float:
    """The jewels, and a share more for keeping them from whoever is next in line."""
    return view.adventure_card.jewels * (1 + denied / (len(view.dwarves) - 1))


def _first_answer(view: View, worth: Worth, all_miss: float) -> float:
    """What a win gives away: its winner answers the next card last."""
    if not worth.coming:
        return 0
    others = [dwarf.markers[INITIATIVE] for dwarf in view.dwarves]
    mine = others.pop(worth.seat)
    leads = (mine > max(others)) + (mine == max(others)) / 2
    turns = sum((-_HANDED_BACK) ** card for card in range(len(worth.coming)))
    jewels = fmean(card.jewels for card in worth.coming)
    return _FIRST_ANSWER * jewels * turns * (1 - all_miss + all_miss * leads) / len(others)


def _able_rivals(view: View) -> list[int]:
    return [s for s in view.queue[1:] if view.dwarves[s].provisions >= PROVISIONS_TO_ATTEMPT]


def _attempt_or_pass(view: View, worth: Worth, gain: float, chance: float) -> Choice:
    passing = worth.smaug_step() if view.pass_moves_smaug else 0
    is_last_hope = view.smaug == 1 and "bitter" in view.variants and not view.tried
    # Somebody must try, or everybody loses: whoever in line is likeliest to win.
    if is_last_hope and all(
        challenge_of(view, s).odds().chance <= chance for s in _able_rivals(view)
    ):
        return Choice("attempt", Motive("best_hope", chance))
    if gain > passing:
        why: Code = "pass_moves_smaug" if gain <= 0 else "worth_the_risk"
        return Choice("attempt", Motive(why, chance))
    if gain > 0:
        return Choice("pass", Motive("early_end_suits"))
    why = "tile_too_dear" if chance < 0.5 else "win_too_dear"
    return Choice("pass", Motive(why, chance))


def _cheapest(view: View, worth: Worth, challenge: Challenge) -> tuple[Choice, float]:
    payment = min(challenge.payments(view.dice), key=lambda way: worth.cost(challenge, way))
    return Choice(payment.move, Motive("cheapest_payment")), worth.cost(challenge, payment)


def _giving_up(view: View, worth: Worth) -> float:
    """Under The Bitter End, a card that can be won is never left to the Dragon tiles."""
    return float("-inf") if "bitter" in view.variants else worth.failure


def _returns(view: View, worth: Worth, challenge: Challenge, prize: float) -> list[int]:
    """The worth of each final roll, when the best way to pay for it is taken."""
    places = range(len(challenge.abilities))
    counts = range(len(places) + 1) if len(places) <= _ABILITIES_WEIGHED else (0, 1, len(places))
    subsets = [used for count in counts for used in combinations(places, count)]
    lost = -(1 << 40)
    best = [lost] * len(dice.ROLLS)
    for used in subsets:
        gains = [
            round(_GRAIN * (prize - worth.cost(challenge, Payment(used, short))))
            for short in range(challenge.provisions + 1)
        ]
        gains += [lost] * (dice.OUT_OF_REACH + 1 - len(gains))
        lacking = challenge.lacking(tuple(challenge.abilities[place] for place in used))
        best = [max(so_far, gains[short]) for so_far, short in zip(best, lacking, strict=True)]
    failure, floor = round(_GRAIN * worth.failure), _GRAIN * _giving_up(view, worth)
    return [failure if gain == lost or gain < floor else gain for gain in best]
