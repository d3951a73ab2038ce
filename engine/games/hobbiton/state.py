"""The whole truth of a game of Hobbiton. Only the rules and storage handle it."""

from engine.games.game import Concealed
from engine.games.hobbiton.parts import Colour, DieFace, Face
from engine.games.hobbiton.view import Peek, Phase


class Token(Concealed, frozen=True, array_like=True, gc=False):
    """One token in a hole, or in a player's hand."""

    face: Face
    colour: Colour
    seen: bool = False  # by everyone


class State(Concealed, frozen=True):
    """The whole game, secrets included."""

    piles: tuple[tuple[Token, ...], ...]  # the top token is the last
    held: tuple[tuple[Token, ...], ...]
    figures: tuple[int, ...]
    peeks: tuple[Peek | None, ...]
    active: int
    phase: Phase = Phase.MOVE
    die: DieFace = "map"
    lifted: tuple[int, ...] = ()  # holes whose top token is face up, though still on its pile
    victim: int = 0
    burglar: bool = False  # Bilbo was in the pair, so a theft follows the peek
    shape: int = 0
    decision: int = 0
    turn: int = 0
    rolls: int = 0
