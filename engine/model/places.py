"""Who places where, for every way that a game can end. The table and `verify` both ask here."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.games.game import Outcome
from engine.model.table import Ending, Forfeit, Placing


class Contender(NamedTuple):
    """All that decides a seat's place, besides its score."""

    is_ai: bool = False  # from the start
    resigned: bool = False
    away: bool = False
    missed_too_many: bool = False

    @property
    def remains(self) -> bool:
        return not (self.is_ai or self.resigned)

    @property
    def is_absent(self) -> bool:
        return self.remains and (self.away or self.missed_too_many)


def forced_ending(contenders: Sequence[Contender], outcome: Outcome | None) -> Ending | None:
    """The ending of a game that cannot go on. `outcome` is the rules' own, if it is played out."""
    if outcome:
        return "played"
    remaining = [contender for contender in contenders if contender.remains]
    if len(remaining) > 1 or not any(contender.resigned for contender in contenders):
        return None
    return "last_person" if remaining and not remaining[0].is_absent else "abandoned"


def placings(
    ending: Ending, contenders: Sequence[Contender], outcome: Outcome | None
) -> tuple[Placing, ...]:
    """By seat. It does not check that the game could have ended in this way."""
    forfeits = [_forfeit(ending, contender) for contender in contenders]
    if outcome:
        merits: Sequence[tuple[int, ...]] = outcome.scores
    elif ending == "last_person":
        merits = [(contender.remains,) for contender in contenders]
    else:
        return tuple(Placing(None, forfeit=forfeit) for forfeit in forfeits)
    ranks = [() if forfeit else merit for forfeit, merit in zip(forfeits, merits, strict=True)]
    places = [1 + sum(other > rank for other in ranks) for rank in ranks]
    can_be_won = not (outcome and outcome.everyone_loses)
    return tuple(
        Placing(
            place,
            outcome.scores[seat] if outcome else None,
            forfeit,
            won=can_be_won and place == 1 and not forfeit,
        )
        for seat, (place, forfeit) in enumerate(zip(places, forfeits, strict=True))
    )


def _forfeit(ending: Ending, contender: Contender) -> Forfeit | None:
    if contender.resigned:
        return "resigned"
    if ending in ("played", "abandoned"):
        return "absent" if contender.is_absent else None
    return "absent" if ending == "unanswered" and contender.away else None
