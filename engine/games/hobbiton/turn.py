"""What each move of a Hobbiton turn does. The moves are already known to be legal."""

from msgspec.structs import replace

from engine.games.chance import Chance
from engine.games.game import Event, put
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLE_INDEX, KIND, LONGEST_RUN, Edition
from engine.games.hobbiton.state import State, Token
from engine.games.hobbiton.view import Peek, Phase


def dwarves(tokens: tuple[Token, ...]) -> int:
    return [KIND[token.face] for token in tokens].count("dwarf")


def victims(state: State) -> list[int]:
    return [seat for seat, held in enumerate(state.held) if seat != state.active and dwarves(held)]


def liftable(state: State) -> list[int]:
    return [hole for hole, pile in enumerate(state.piles) if pile and hole not in state.lifted]


class Turn:
    """Plays one move, and gathers the new state and the events."""

    def __init__(
        self, edition: Edition, variants: tuple[str, ...], chance: Chance, state: State
    ) -> None:
        self.edition = edition
        self.variants = variants
        self.chance = chance
        self.state = state
        self.events: list[Event] = []

    def play(self, move: str) -> None:
        verb, _, target = move.partition(":")
        match verb:
            case "go":
                self._go(HOLE_INDEX[target])
            case "lift" if self.state.phase is Phase.MATCH:
                self._match(HOLE_INDEX[target])
            case "lift" if self.state.phase is Phase.SUMMON:
                self._summon(HOLE_INDEX[target])
            case "lift":
                self._run_on(self._lift(HOLE_INDEX[target], "greed"))
            case "keep":
                self._keep_dwarves()
            case "peek":
                self._peek(HOLE_INDEX[target])
            case "accuse":
                self._accuse(int(target))
            case "hide":
                self._hide(HOLE_INDEX[target])
            case "steal":
                self._steal(int(target))
            case "decline":
                self.events.append(ev.Stole(self.state.active, None))
                self.roll_for_next()
            case "fold":
                self.events.append(ev.Folded(self.state.active, int(target)))
                self.state = replace(self.state, shape=int(target), phase=Phase.MOVE)

    def roll_for_next(self) -> None:
        state = self.state
        seat = (state.active + 1) % len(state.held)
        die = self.chance.pick(self.edition.die, "die", state.rolls)
        self.events.append(ev.Rolled(seat, die))
        self.state = replace(
            state,
            active=seat,
            die=die,
            phase=Phase.FOLD if die == "map" and "tent" in self.variants else Phase.MOVE,
            lifted=(),
            burglar=False,
            turn=state.turn + 1,
            rolls=state.rolls + 1,
        )

    def _go(self, hole: int) -> None:
        state, seat = self.state, self.state.active
        self.events.append(ev.Moved(seat, hole))
        self.state = replace(state, figures=put(state.figures, seat, hole))
        if not state.piles[hole]:
            self._miss(ev.Missed(seat, "empty"))
            return
        token = self._lift(hole, "search")
        if KIND[token.face] == "dwarf":
            self._run_on(token, may_continue="greed" in self.variants)
        else:
            self.state = replace(self.state, phase=Phase.MATCH)

    def _lift(self, hole: int, why: ev.Why) -> Token:
        state = self.state
        pile, piles = state.piles[hole], state.piles
        token = pile[-1]
        if not token.seen:
            piles = put(piles, hole, (*pile[:-1], Token(token.face, token.colour, seen=True)))
        self.state = replace(state, piles=piles, lifted=(*state.lifted, hole))
        self.events.append(
            ev.Lifted(state.active, hole, len(pile) - 1, token.face, token.colour, why)
        )
        return token

    def _run_on(self, token: Token, *, may_continue: bool = True) -> None:
        """Settle a token lifted in the hope of a Dwarf."""
        state = self.state
        is_dwarf = KIND[token.face] == "dwarf"
        last = is_dwarf and self._found() + len(state.lifted) == self.edition.dwarves
        if not is_dwarf:
            self._miss(ev.Missed(state.active, "greedy" if may_continue else "no_dwarf"))
        elif token.face == "thorin" and not last:
            self._miss(ev.Missed(state.active, "too_early"))
        elif may_continue and not last and len(state.lifted) < LONGEST_RUN and liftable(state):
            self.state = replace(state, phase=Phase.GREED)
        else:
            self._keep_dwarves()

    def _summon(self, hole: int) -> None:
        self._run_on(self._lift(hole, "summon"), may_continue=False)

    def _match(self, hole: int) -> None:
        first = self.state.piles[self.state.lifted[0]][-1]
        second = self._lift(hole, "match")
        kind, seat = KIND[first.face], self.state.active
        if KIND[second.face] != kind:
            self._miss(ev.Missed(seat, "no_pair"))
            return
        self._keep()
        if kind == "rune":
            self.state = replace(self.state, phase=Phase.SUMMON)
        elif kind == "hobbit":
            burglar = "bilbo" in (first.face, second.face)
            self.state = replace(self.state, phase=Phase.PEEK, burglar=burglar)
        elif victims(self.state):
            self.state = replace(self.state, phase=Phase.ACCUSE)
        else:
            self._miss(ev.Missed(seat, "no_victim"))

    def _keep(self) -> None:
        state = self.state
        piles, taken = state.piles, tuple(state.piles[hole][-1] for hole in state.lifted)
        for hole in state.lifted:
            piles = put(piles, hole, piles[hole][:-1])
        held = put(state.held, state.active, state.held[state.active] + taken)
        self.events.append(ev.Kept(state.active, KIND[taken[0].face], state.lifted))
        self.state = replace(state, piles=piles, held=held, lifted=())

    def _keep_dwarves(self) -> None:
        self._keep()
        if self._found() == self.edition.dwarves:
            state = self.state
            self.state = replace(state, phase=Phase.OVER, peeks=(None,) * len(state.peeks))
        else:
            self.roll_for_next()

    def _peek(self, hole: int) -> None:
        state, seat = self.state, self.state.active
        token = state.piles[hole][-1]
        self.events.append(ev.Looked(seat, hole))
        self.events.append(
            ev.Peeked(seat, hole, len(state.piles[hole]) - 1, token.face, token.colour)
        )
        self.state = replace(state, peeks=put(state.peeks, seat, Peek(hole, token.face)))
        if state.burglar and victims(state):
            self.state = replace(self.state, phase=Phase.STEAL)
        else:
            self.roll_for_next()

    def _accuse(self, victim: int) -> None:
        state = self.state
        self.events.append(ev.Accused(state.active, victim))
        # The victim gets a deadline of their own.
        self.state = replace(state, phase=Phase.HIDE, victim=victim, turn=state.turn + 1)

    def _hide(self, hole: int) -> None:
        victim = self.state.victim
        token = self._give_up_dwarf(victim)
        piles = self.state.piles
        self.events.append(ev.Hid(victim, hole, len(piles[hole]), token.colour))
        self.state = replace(self.state, piles=put(piles, hole, (*piles[hole], token)))
        self.roll_for_next()

    def _steal(self, victim: int) -> None:
        token = self._give_up_dwarf(victim)
        state, seat = self.state, self.state.active
        self.events.append(ev.Stole(seat, victim))
        self.state = replace(state, held=put(state.held, seat, (*state.held[seat], token)))
        self.roll_for_next()

    def _give_up_dwarf(self, seat: int) -> Token:
        held = list(self.state.held[seat])
        token = max((t for t in held if t.face == "dwarf"), key=lambda t: t.colour == "green")
        held.remove(token)
        self.state = replace(self.state, held=put(self.state.held, seat, tuple(held)))
        return token

    def _miss(self, event: ev.Missed) -> None:
        self.events.append(event)
        self.roll_for_next()

    def _found(self) -> int:
        return sum(map(dwarves, self.state.held))
