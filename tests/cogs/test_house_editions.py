import random
import tomllib
from contextlib import suppress

import pytest
from msgspec.structs import replace

from bot.screens.markup import length
from bot.screens.reader import ENGLISH
from bot.screens.screen import Select
from bot.screens.table.board import board
from bot.screens.table.more import help_page
from bot.screens.table.panel import panel
from bot.screens.table.result import result
from engine.games.edition import EditionError, Shelf
from engine.games.edition_document import edition_from
from engine.games.quest.view import HeldAbility
from engine.games.registry import GAMES
from engine.model import lobby, play
from engine.model.match import Match
from engine.model.table import Options, Person, Seat, Table
from tests.club import components, open_club, text_of, whispered
from tests.engine.games.test_edition_files import source

pytestmark = pytest.mark.usefixtures("seeded")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "editions").mkdir()
    return tmp_path / "editions"


def club_with(folder):
    return open_club(folder.parent / "hobbit.db", editions=folder)


def warnings(caplog):
    return [r.getMessage() for r in caplog.records if r.name == "engine.games.edition_files"]


def short_quest(name):
    leg = """[[legs]]
        name = "Lane"
        adventure = "Our Cellar"
        provisions = 2
        spaces = [{ strength = 1 }]
        events = [{ kind = "travel", name = "Stroll", flavour = "" }]
        cards = [{ name = "Rats", flavour = "", needs = { axes = 1 }, jewels = 1 }]
    """
    return source("quest", name).split("[[legs]]")[0] + leg * 4


async def test_a_game_is_undisturbed_when_its_file_is_changed_and_then_deleted(folder):
    (path := folder / "ours.toml").write_text(short_quest("@everyone"), encoding="utf-8")
    async with club_with(folder) as club:
        await club.begin("quest", edition="ours.toml")
        began_with = (await club.match()).edition
        path.write_text(source("quest", "Changed"), encoding="utf-8")
        for leg in (1, 2):
            await club.restart()
            match = await club.play(until=lambda match, leg=leg: match.state.leg == leg)
            assert match.edition == began_with
            assert "Our Cellar for " in whispered(await club.press(club.ann, "Road"))
            assert "@\u200beveryone" in text_of(club.board())
            path.unlink(missing_ok=True)
        await club.play()
        assert "Unrated: it uses a house edition" in text_of(*club.results())


async def test_a_lobby_whose_edition_has_gone_says_so_and_can_choose_another(folder):
    (folder / "ours.toml").write_text(source("hobbiton", "Ours"))
    async with club_with(folder) as club:
        await club.open("hobbiton", edition="ours.toml")
        (folder / "ours.toml").unlink()
        await club.restart()
        assert "That house edition is gone" in whispered(await club.press(club.ann, "Start"))
        await club.press(club.ann, "Settings")
        await club.choose(club.ann, "edition", "/")
        await club.press(club.ann, "Start")
        assert (await club.match()).table.status == "playing"


async def test_the_bot_offers_24_editions_and_logs_each_file_left_out(folder, caplog):
    names = [f"{number:02}".ljust(95, "w") + ".toml" for number in range(25)]
    for name in names:
        (folder / name).write_text(source("hobbiton", name[:32]))
    (folder / "broken.toml").write_text("format =")
    async with club_with(folder) as club:
        await club.open("hobbiton", edition=names[23])
        menus = [c for c in components(club.private(club.ann)[-1]) if hasattr(c, "options")]
        assert [option.value for option in menus[-1].options] == ["/", *names[:24]]
    surplus, broken = warnings(caplog)
    assert f"{names[24]}: hobbiton already has 24 house editions" in surplus
    assert "broken.toml: line 1: is not valid TOML" in broken


async def test_the_bot_starts_without_its_folder(tmp_path, caplog):
    async with club_with(tmp_path / "missing") as club:
        await club.begin("hobbiton")
        assert (await club.match()).table.status == "playing"
    (line,) = warnings(caplog)
    assert "missing: the HOBBIT_EDITIONS folder cannot be read (No such file" in line


LONGEST_NAME = "<" * 8 + "w" * 24
ODD_VALUES = {
    int: [-9, -1, 0, 1, 2, 3, 4, 5, 6, 9, 20, "map", 1.5],
    str: [LONGEST_NAME, "🐉" * 24, "<" * 15 + "w" * 85, "<" * 32, "", "A2-A3", "gift", 3],
    bool: [True, False, "yes"],
}


def places(node):
    for key in range(len(node)) if isinstance(node, list) else node:
        yield node, key
        if isinstance(node[key], list | dict):
            yield from places(node[key])


def mutated(game, seed, tries):
    """An edition after many random changes, of which those that the check refuses are undone."""
    chance, document = random.Random(seed), tomllib.loads(source(game))
    for _ in range(tries):
        node, key = chance.choice(list(places(document)))
        before, other = node.copy(), chance.choice([k for n, k in places(node) if n is node])
        match chance.randrange(5):
            case 0:
                del node[key]
            case 1:
                node[key], node[other] = node[other], node[key]
            case _:
                node[key] = chance.choice(ODD_VALUES.get(type(node[key]), [[], {}, 0]))
        with suppress(EditionError):
            edition_from(document)
            continue
        node.clear()
        (node.extend if isinstance(node, list) else node.update)(before)
    return edition_from(document)


def assert_within_limits(screen):
    assert 0 < length(screen.text) <= 2000
    assert len(screen.rows) <= 5
    for row in screen.rows:
        parts, most, longest = (row.items, 25, 100) if isinstance(row, Select) else (row, 5, 80)
        assert 1 <= len(parts) <= most
        assert all(1 <= len(part.label) <= longest for part in parts)


def started(edition, players, short=False):
    game = GAMES[edition.game]
    people = {n: Person(n, n, str(n).ljust(32, "w")) for n in range(1, players + 1)}
    left_out = game.lacking(edition) if short else (game.short_form,)
    variants = tuple(v.id for v in game.variants if v.id not in left_out)
    options = Options(variants=variants, edition="ours")
    seats = [Seat(n - 1, player=n) for n in people]
    table = Table("table", 1, 10**18, game.id, options, seats, 1, 0, edition_name=edition.name)
    lobby.start(match := Match(table, people), 1, Shelf({"ours": edition}))
    return match


def play_and_look(edition, players, every):
    """Play at random to the end, and measure the screens after one move in `every`."""
    match, chance = started(edition, players, short=players == 3), random.Random(players)
    table = match.table
    while table.status != "over":
        assert table.moves < 20_000
        seat = chance.choice(table.waiting)
        if table.moves % every == 0:
            own = match.view_for(chance.choice(list(match.people)), 0, 0)
            for screen in (
                board(ENGLISH, match.view_for(None, 0, 0)),
                panel(ENGLISH, own, "url"),
                help_page(ENGLISH, own),
            ):
                assert_within_limits(screen)
        move = chance.choice(match.rules.moves(match.state, seat))
        play.move(match, match.user_at(seat), table.decision_tag, move)
    assert table.result.ending == "played"
    assert_within_limits(result(ENGLISH, match.view_for(None, 0, 0)))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_a_mutated_edition_that_passes_the_check_plays_to_the_end_within_the_limits(game, seed):
    edition = mutated(game, seed, tries=60)
    assert edition != edition_from(tomllib.loads(source(game)))
    for players in GAMES[game].seats:
        play_and_look(edition, players, every=7)


def test_the_wordiest_quest_fits_with_every_ability_in_one_hand():
    document = tomllib.loads(source("quest", LONGEST_NAME))
    words = {"name": LONGEST_NAME, "flavour": "<" * 15 + "w" * 85}
    symbols = {"shields": 20, "axes": 20, "provisions": 20}
    power = {"kind": "ability", "wins": "highest", "ability": symbols | {"turns_a_die": True}}
    for leg in document["legs"]:
        leg |= {"name": LONGEST_NAME, "adventure": LONGEST_NAME, "provisions": 20}
        leg["spaces"] = [{"ring": True, "provisions": 9, "initiative": 9, "strength": 9}] * 20
        leg["events"] = [words | {"kind": "travel"}] * 7
        leg["cards"] = [words | {"needs": symbols, "jewels": 20}] * 2
    document["legs"][0]["events"] += [words | power | {"name": "w" * 25}] * 7
    match = started(edition_from(document), 5)
    table, (hoarder, *others) = match.table, range(5)
    first_leg = match.edition.legs[0]
    held = tuple(HeldAbility(card.name, card.ability) for card in first_leg.events[7:])
    while table.status != "over":
        shown = match.draft(0, 0)
        dwarves = (replace(match.state.dwarves[hoarder], abilities=held), *match.state.dwarves[1:])
        shown.state = replace(match.state, dwarves=dwarves, ring=hoarder)
        for seat in others:
            shown.table.seats[seat].away = True
        if match.state.leg == 3:
            assert_within_limits(
                panel(ENGLISH, shown.view_for(match.user_at(hoarder), 0, 0), "url")
            )
            assert_within_limits(board(ENGLISH, shown.view_for(None, 0, 0)))
        seat = table.waiting[-1]
        move = match.rules.moves(match.state, seat)[-1]
        play.move(match, match.user_at(seat), table.decision_tag, move)
    assert match.state.leg == 3
