"""Games of Hobbiton set up from a drawing.

A word is a pile from the bottom up, and a dot an empty hole. Letters are Dwarf, Hobbit, Rune, Food,
Thorin and Bilbo: small for beige, capital for green. Rows are parted by a slash. Holes past the end
of the drawing hold one beige Food, so that no lift is the only choice and made at once.
"""

from msgspec.structs import replace

from engine.games.chance import derive_seed
from engine.games.edition import built_in
from engine.games.game import Setup
from engine.games.hobbiton.game import HOBBITON
from engine.games.hobbiton.parts import HOLE_INDEX, HOLES, KIND
from engine.games.hobbiton.rules import Hobbiton
from engine.games.hobbiton.state import Token
from tests.engine.games.golden.playthrough import Driver

EDITION = built_in(HOBBITON)
FACES = {face[0]: face for face in KIND}


def tokens(word, seen=False):
    return tuple(
        Token(FACES[letter.lower()], "green" if letter.isupper() else "beige", seen)
        for letter in word.strip(".")
    )


def letters(pile):
    return "".join(t.face[0].upper() if t.colour == "green" else t.face[0] for t in pile)


def new_game(seats=2, variants="", seed=0, edition=EDITION):
    setup = Setup(seats, derive_seed(str(seed)), tuple(variants.split()))
    return Hobbiton(edition, setup)


class Drawn(Driver):
    """Seat 0 is to move, and every roll shows `die`."""

    def __init__(self, drawing="", variants="", *, held=("", ""), die="map", at="A1", shape=0):
        edition = replace(EDITION, die=(die,) * 6)
        super().__init__(new_game(len(held), variants, edition=edition))
        words = drawing.replace("/", " ").split()
        self.state = replace(
            self.state,
            piles=tuple(map(tokens, words + ["f"] * (len(HOLES) - len(words)))),
            held=tuple(tokens(word, seen=True) for word in held),
            figures=(HOLE_INDEX[at], *self.state.figures[1:]),
            shape=shape,
        )

    def piles(self, names):
        return " ".join(letters(self.state.piles[HOLE_INDEX[n]]) or "." for n in names.split())

    def marks(self, seat=None):
        piles = zip(HOLES, self.view(seat).piles, strict=True)
        return {name: pile.mark for name, pile in piles if pile.mark}

    def targets(self, verb):
        return {move.partition(":")[2] for move in self.moves if move.startswith(f"{verb}:")}

    @property
    def held(self):
        return tuple(map(letters, self.state.held))

    @property
    def asks(self):
        return self.waiting[0], self.view().phase
