"""Hobbiton as the game protocol sees it: set-up, legal moves, views and the outcome."""

from msgspec.structs import replace

from engine.games.chance import Chance
from engine.games.game import IllegalMoveError, Outcome, Progress, Setup, Step, put
from engine.games.hobbiton.parts import COLOURS, CORNERS, HOLES, Edition
from engine.games.hobbiton.paths import paths_by_shape
from engine.games.hobbiton.state import State, Token
from engine.games.hobbiton.turn import Turn, dwarves, liftable, victims
from engine.games.hobbiton.view import Phase, Pile, View

GO, LIFT, PEEK, HIDE = (
    tuple(f"{verb}:{name}" for name in HOLES) for verb in ("go", "lift", "peek", "hide")
)


class Hobbiton:
    """Hobbiton's `Rules`."""

    def __init__(self, edition: Edition, setup: Setup) -> None:
        self.edition = edition
        self.variants = setup.variants
        self.seats = setup.seats
        self.chance = Chance(setup.seed)
        self.paths = paths_by_shape(edition, "paths" in setup.variants)

    def start(self) -> Step[State]:
        layers = [
            self.chance.shuffled(
                [Token(face, colour) for face in self.edition.faces(colour, self.variants)], colour
            )
            for colour in COLOURS
        ]
        state = State(
            piles=tuple(zip(*layers, strict=True)),
            held=((),) * self.seats,
            figures=CORNERS[: self.seats],
            peeks=(None,) * self.seats,
            active=self.seats - 1,
        )
        turn = Turn(self.edition, self.variants, self.chance, state)
        turn.roll_for_next()
        return self._take_forced_steps(turn)

    def waiting(self, state: State) -> tuple[int, ...]:
        return () if state.phase is Phase.OVER else (_decider(state),)

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        return self._offer(state) if seat == _decider(state) else ()

    def apply(self, state: State, seat: int, move: str) -> Step[State]:
        if move not in self.moves(state, seat):
            raise IllegalMoveError
        if state.peeks[seat] and state.phase in (Phase.MOVE, Phase.MATCH, Phase.GREED):
            # Here, since a forced step could end a peek before its owner has seen it.
            state = replace(state, peeks=put(state.peeks, seat, None))
        turn = Turn(self.edition, self.variants, self.chance, state)
        turn.play(move)
        return self._take_forced_steps(turn)

    def progress(self, state: State) -> Progress:
        return Progress(state.decision, state.turn, state.rolls)

    def outcome(self, state: State) -> Outcome | None:
        if state.phase is not Phase.OVER:
            return None
        return Outcome("found", tuple((dwarves(held), len(held)) for held in state.held))

    def view(self, state: State, seat: int | None) -> View:
        assisted = "assisted" in self.variants
        piles = tuple(
            Pile(
                len(pile),
                pile[-1].colour,
                pile[-1].face if hole in state.lifted or (assisted and pile[-1].seen) else None,
            )
            if pile
            else Pile(0, None, None)
            for hole, pile in enumerate(state.piles)
        )
        return View(
            edition=self.edition,
            variants=self.variants,
            seat=seat,
            phase=state.phase,
            active=state.active,
            decider=_decider(state),
            decision=state.decision,
            die=state.die,
            shape=state.shape,
            piles=piles,
            figures=state.figures,
            held=tuple(tuple((t.face, t.colour) for t in held) for held in state.held),
            lifted=state.lifted,
            offer=self._offer(state),
            peek=None if seat is None else state.peeks[seat],
        )

    def _offer(self, state: State) -> tuple[str, ...]:
        match state.phase:
            case Phase.MOVE:
                reach = self.paths[state.shape].reach(state.figures[state.active], state.die)
                return tuple([GO[hole] for hole in reach])
            case Phase.MATCH | Phase.SUMMON:
                return tuple([LIFT[hole] for hole in liftable(state)])
            case Phase.GREED:
                return ("keep", *[LIFT[hole] for hole in liftable(state)])
            case Phase.PEEK:
                return tuple([PEEK[hole] for hole in liftable(state)])
            case Phase.HIDE:
                return HIDE
            case Phase.ACCUSE:
                return tuple(f"accuse:{seat}" for seat in victims(state))
            case Phase.STEAL:
                return (*(f"steal:{seat}" for seat in victims(state)), "decline")
            case Phase.FOLD:
                return tuple(f"fold:{n}" for n in range(len(self.paths)) if n != state.shape)
            case Phase.OVER:
                return ()

    def _take_forced_steps(self, turn: Turn) -> Step[State]:
        while len(offer := self._offer(turn.state)) == 1:
            turn.play(offer[0])
        return Step(replace(turn.state, decision=turn.state.decision + 1), tuple(turn.events))


def _decider(state: State) -> int:
    return state.victim if state.phase is Phase.HIDE else state.active
