"""Any edition that the check accepts can be played to the end by every AI level."""

import random

import pytest

from engine.games.chance import derive_seed
from engine.games.edition import EditionError
from engine.games.edition_document import edition_from
from engine.games.game import AI_LEVELS, Setup
from engine.games.hobbiton.parts import HOLES, KINDS
from engine.games.registry import GAMES
from tests.engine.games.golden.playthrough import play
from tests.engine.games.test_edition_files import changed

# The built-in editions take about 100. A record holds about 4,000.
MOST_MOVES = 1500


def between(chance, least, most):
    """Faults gather at the limits, so half of all numbers lie on one."""
    return chance.choice([least, most, chance.randint(least, most), chance.randint(least, most)])


def several(chance, least, most, make):
    """Often all alike, as on a die that shows only 1."""
    kinds = [make() for _ in range(chance.choice([1, 2, most]))]
    return [chance.choice(kinds) for _ in range(between(chance, least, most))]


def any_shape(chance):
    """Holes in any order, joined by as few bridges as will do."""
    places = [(0, 0)]
    bridges = []
    names = chance.sample(HOLES, len(HOLES))
    while len(places) < len(HOLES):
        row, column = old = chance.choice([*places, *places[-1:] * 100])
        new = chance.choice([(row + 1, column), (row - 1, column), (row, column + 1)])
        if new not in places and new[0] in range(4) and new[1] in range(8):
            bridges.append(f"{names[places.index(old)]}-{names[len(places)]}")
            places.append(new)
    at = dict(zip(places, names, strict=True))
    rows = [" ".join(at.get((row, column), "..") for column in range(8)) for row in range(4)]
    return {"name": "Any", "rows": rows, "bridges": bridges}


def any_hobbiton(chance):
    def layer():
        tokens = ["dwarf"] * between(chance, 0, 16)
        tokens += several(chance, 16, 16, lambda: chance.choice(KINDS[1:]))
        return {kind: tokens[:16].count(kind) for kind in KINDS}

    return {
        "die": several(chance, 6, 6, lambda: chance.choice([1, 1, 2, 3, 4, 5, 6, "map"])),
        "paths": [],
        "tokens": {"beige": layer(), "green": layer()},
        "shapes": several(chance, 2, 4, lambda: any_shape(chance)),
    }


def any_quest(chance):
    def some(keys, least, most):
        return {key: between(chance, least, most) for key in keys if chance.random() < 0.5}

    def flag():
        return chance.random() < 0.5

    def symbols():
        return some(("shields", "axes", "provisions"), 0, chance.choice([2, 6, 20]))

    def effect():
        return some(("provisions", "initiative", "cunning", "strength"), -9, 9)

    def gift():
        return effect() | {"to": chance.choice(["everyone", "hungriest"]), "lowest_advance": flag()}

    def event():
        ability = symbols() | {"turns_a_die": flag()}
        kinds = [
            {"kind": "travel", "max_players": between(chance, 2, 5), "otherwise": gift()},
            {"kind": "ability", "wins": chance.choice(["highest", "lowest"]), "ability": ability},
            {"kind": "gift", "gift": gift()},
        ]
        return card | chance.choice(kinds)

    def adventure_card():
        return card | {"needs": symbols(), "jewels": between(chance, 1, 20)}

    def leg():
        spaces = several(chance, 1, 20, lambda: effect() | {"ring": flag()})
        travel = [card | {"kind": "travel"}] * between(chance, len(spaces) // 3, 7)
        return {
            "name": "Road",
            "adventure": "Peril",
            "provisions": between(chance, 0, 20),
            "spaces": spaces,
            "events": travel + several(chance, 0, 9, event),
            "cards": several(chance, 1, 12, adventure_card),
        }

    def tile():
        return effect() | {"smaug": flag(), "count": between(chance, 1, 24)}

    card, length = {"name": "Card", "flavour": ""}, between(chance, 3, 16)
    tops = {"initiative": 5, "cunning": 5, "strength": 5, "points": 20}
    return {
        "smaug_steps": between(chance, 1, 15),
        "die": several(chance, 6, 6, symbols),
        "tracks": {k: [between(chance, 0, top) for _ in range(length)] for k, top in tops.items()},
        "tiles": several(chance, 1, 48, tile),
        "legs": [leg() for _ in range(4)],
        "short": {
            "smaug_steps": between(chance, 1, 15),
            "tiles": several(chance, 1, 48, tile),
            "legs": [leg() for _ in range(2)],
        },
    }


MAKERS = {"hobbiton": any_hobbiton, "quest": any_quest}


def accepted_edition(game, chance):
    heading = {"format": 1, "game": game.id, "name": "Any"}
    for _ in range(1000):
        try:
            return edition_from(heading | MAKERS[game.id](chance))
        except EditionError:
            continue
    raise AssertionError("the check accepts nothing")


def any_game(game, number):
    chance = random.Random(number)
    edition, seats = accepted_edition(game, chance), chance.choice(game.seats)
    variants = tuple(variant.id for variant in game.variants if chance.random() < 0.5)
    levels = tuple(chance.choice(game.levels) for _ in range(seats) if game.levels)
    return edition, Setup(seats, derive_seed(str(number)), variants, levels)


def moves_taken(game, edition, setup, level):
    return len(play(game, edition, setup, [level] * setup.seats))


@pytest.mark.parametrize("level", AI_LEVELS)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_accepted_edition_is_played_to_the_end(game, level):
    for number in range(10):
        assert moves_taken(game, *any_game(game, number), level) < MOST_MOVES, number


@pytest.mark.parametrize("level", AI_LEVELS)
def test_with_a_die_of_ones_the_ai_crosses_the_board(level):
    edition = edition_from(changed("hobbiton", "die", [1] * 6))
    for number in range(3):
        setup = Setup(2, derive_seed(str(number)), ("paths", "thorin"))
        assert moves_taken(GAMES["hobbiton"], edition, setup, level) < MOST_MOVES
