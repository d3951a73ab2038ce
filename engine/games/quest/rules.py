"""The Quest as the game protocol sees it: set-up, legal moves, views and the outcome."""

from functools import cache

from msgspec.structs import replace

from engine.games.chance import Chance
from engine.games.game import IllegalMoveError, Outcome, Progress, Setup, Step, put
from engine.games.quest import adventure, dice, journey
from engine.games.quest.challenge import reroll_move
from engine.games.quest.parts import DWARF_CARDS, HAND, STARTING_PROVISIONS, STARTING_SPACE, Edition
from engine.games.quest.play import Play
from engine.games.quest.state import Pile, State
from engine.games.quest.view import Dwarf, Phase, View

BIDS = tuple(f"bid:{place}" for place in range(HAND))


class Quest:
    """The Quest's `Rules`."""

    def __init__(self, edition: Edition, setup: Setup) -> None:
        self.edition = edition.in_play(setup.variants)
        self.variants = setup.variants
        self.levels = setup.levels or ("standard",) * setup.seats
        self.chance = Chance(setup.seed)

    def start(self) -> Step[State]:
        seats = len(self.levels)
        deck = self.chance.shuffled(range(1, DWARF_CARDS + 1), "dwarf cards")
        tiles = [n for n, tile in enumerate(self.edition.tiles) for _ in range(tile.count)]
        spaces = [STARTING_SPACE[level] for level in self.levels]
        state = State(
            dwarves=tuple(Dwarf((at, at, at), STARTING_PROVISIONS) for at in spaces),
            hands=tuple(tuple(sorted(deck[s * HAND : (s + 1) * HAND])) for s in range(seats)),
            bids=(None,) * seats,
            deck=Pile(deck[seats * HAND :]),
            tiles=Pile(self.chance.shuffled(tiles, "tiles")),
            smaug=self.edition.smaug_steps,
        )
        play = Play(self.edition, self.variants, self.chance, state)
        journey.set_out(play, 0)
        return Step(play.state, tuple(play.events))

    def waiting(self, state: State) -> tuple[int, ...]:
        if state.phase is Phase.BID:
            return tuple([seat for seat, bid in enumerate(state.bids) if bid is None])
        return state.queue[:1]

    def moves(self, state: State, seat: int) -> tuple[str, ...]:
        if state.phase is Phase.BID and seat in range(len(state.bids)):
            bid = state.bids[seat]
            return BIDS if bid is None else BIDS[:bid] + BIDS[bid + 1 :]
        return self._offer(state) if state.queue[:1] == (seat,) else ()

    def apply(self, state: State, seat: int, move: str) -> Step[State]:
        if move not in self.moves(state, seat):
            raise IllegalMoveError
        play = Play(self.edition, self.variants, self.chance, state)
        verb, _, target = move.partition(":")
        match verb:
            case "bid":
                _bid(play, seat, int(target))
            case "pass":
                adventure.pass_card(play)
            case "attempt":
                adventure.attempt(play)
            case "reroll":
                adventure.reroll(play, tuple(map(int, target)))
            case "win":
                challenge = adventure.current_challenge(self.edition, state)
                payment = next(p for p in challenge.payments(state.dice) if p.move == move)
                adventure.win(play, challenge, payment)
            case "give_up":
                adventure.fail(play, gave_up=True)
        return Step(play.state, tuple(play.events))

    def progress(self, state: State) -> Progress:
        return Progress(state.decision, state.turn, state.round)

    def outcome(self, state: State) -> Outcome | None:
        if state.phase is not Phase.OVER:
            return None
        return Outcome(
            "journey" if state.smaug else "smaug",
            tuple((dwarf.jewels, dwarf.provisions) for dwarf in state.dwarves),
            everyone_loses=not state.smaug and "bitter" in self.variants,
        )

    def view(self, state: State, seat: int | None) -> View:
        return View(
            edition=self.edition,
            variants=self.variants,
            seat=seat,
            phase=state.phase,
            decision=state.decision,
            leg_number=state.leg,
            position=state.position,
            smaug=state.smaug,
            dwarves=state.dwarves,
            ring=state.ring,
            card=state.card,
            cards_left=tuple(sorted(state.stack)),
            has_bid=tuple([bid is not None for bid in state.bids]),
            discards=state.deck.discards,
            tiles_drawn=state.tiles.discards,
            queue=state.queue,
            tried=state.tried,
            dice=state.dice,
            offer=self._offer(state),
            hand=() if seat is None else state.hands[seat],
            bid=None if seat is None else state.bids[seat],
        )

    def _offer(self, state: State) -> tuple[str, ...]:
        match state.phase:
            case Phase.OFFER:
                return ("attempt", "pass")
            case Phase.REROLL:
                markers = state.dwarves[state.queue[0]].markers
                return _reroll_moves(state.dice, self.edition.tracks.symbols(markers)[1])
            case Phase.PAY:
                payments = adventure.current_challenge(self.edition, state).payments(state.dice)
                return (*[payment.move for payment in payments], "give_up")
        return ()


def _bid(play: Play, seat: int, place: int) -> None:
    play.state = replace(play.state, bids=put(play.state.bids, seat, place))
    if None in play.state.bids:
        return
    journey.show_bids(play)
    if journey.has_arrived(play):
        adventure.arrive(play)
    else:
        journey.reveal_events(play)


@cache
def _reroll_moves(roll: dice.Roll, most: int) -> tuple[str, ...]:
    return tuple(map(reroll_move, dice.rerolls(roll, most)))
