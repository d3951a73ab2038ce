"""The Short Road in the lobby, and editions that lack it."""

import msgspec
import pytest

from bot.screens.screen import Action
from engine.records import record
from engine.storage import matches
from tests.bot.cli.test_edition import run
from tests.bot.cli.test_verify import verify
from tests.club import controls, labels, open_club, text_of, whispered
from tests.cogs.test_variants import menu
from tests.engine.games.quest.first_edition import FIRST_EDITION, FIRST_EDITION_FILE
from tests.engine.games.test_edition_files import source

pytestmark = pytest.mark.usefixtures("seeded")

TO_SHORT, TO_FULL = "Switch to The Short Road", "Switch to the full game"
REFUSAL = "That house edition does not have The Short Road."
# As the first release stored it, in its club.db.
FIRST_HASH = "265ce597f7df53b144102cde8b362679d876f5dfe55d638bad83ad93738ee738"


@pytest.fixture
def file(tmp_path):
    """A house edition that begins as an export of the First edition."""
    (tmp_path / "editions").mkdir()
    (path := tmp_path / "editions" / "ours.toml").write_bytes(FIRST_EDITION_FILE.read_bytes())
    return path


def club_with(file):
    return open_club(file.parents[1] / "hobbit.db", editions=file.parent)


async def variants(club):
    return (await club.match()).table.options.variants


async def test_the_host_switches_on_the_first_screen_which_gives_both_lengths(club):
    await club.open("quest", ai=1, variants="points")
    assert "turn: about 35 minutes" in text_of(club.board())
    assert "The Short Road takes about 10 minutes." in text_of(club.board())
    assert "Only the host" in whispered(await club.press(club.ben, TO_SHORT))

    (button,) = controls(club.board(), Action.LENGTH)
    await club.press(club.ann, TO_SHORT)
    await club.forge(club.ann, club.board(), button.custom_id)  # a doubled tap
    assert await variants(club) == ("points", "short")
    assert "turn: about 10 minutes" in text_of(club.board())
    assert "The full game takes about 35 minutes." in text_of(club.board())

    await club.press(club.ann, TO_FULL)
    assert await variants(club) == ("points",)


async def test_a_game_with_no_short_form_has_no_switch(club):
    await club.open("hobbiton")
    assert not controls(club.board(), Action.LENGTH)
    forged = f"h:{(await club.match()).table.id}:length::short"
    assert "not on offer" in whispered(await club.forge(club.ann, club.board(), forged))


async def test_it_is_played_in_two_legs_is_rated_and_verifies(club, tmp_path):
    await club.open("quest")
    await club.press(club.ann, TO_SHORT)
    await club.press(club.ann, "Start")
    table_id = (await club.match()).table.id
    assert "Leg 1/2" in text_of(club.board())
    await club.restart()
    await club.play()
    assert set(club.points()) == {"Ann", "Ben"}

    match = await club.bot.database.read(matches.load, table_id)
    history = await club.bot.database.read(matches.history, match.table)
    (path := tmp_path / "record.json").write_bytes(record.encode(record.record_of(match, history)))
    code, said = verify(path)
    assert code == 0
    assert "Variants: short." in said
    assert "which is this release's built-in one" in said

    document = msgspec.json.decode(path.read_bytes())
    del document["edition"]["short"]
    path.write_bytes(msgspec.json.encode(document))
    code, said = verify(path)
    assert code != 0
    assert "no components for the variant 'short'" in said


async def test_the_first_edition_plays_as_a_house_edition_under_its_old_hash(file):
    async with club_with(file) as club:
        await club.begin("quest", people=1, ai=1, edition=file.name)
        assert (await club.match()).edition == FIRST_EDITION
        assert club.sql("SELECT hash FROM editions") == [(FIRST_HASH,)]
        assert "First edition" in text_of(club.board())
        await club.skip(lambda match: match.state.leg == 3 and not match.state.stack)
        await club.play()
        assert "wins!" in text_of(*club.results())


async def test_an_edition_without_it_does_not_offer_it(file):
    async with club_with(file) as club:
        await club.open("quest")
        (button,) = controls(club.board(), Action.LENGTH)
        await club.press(club.ann, TO_SHORT)
        await club.press(club.ann, "Settings")
        assert REFUSAL in whispered(await club.choose(club.ann, "edition", file.name))

        await club.press(club.ann, TO_FULL)
        await club.choose(club.ann, "edition", file.name)
        assert "Short Road" not in text_of(club.board()) + "".join(labels(club.board()))
        await club.press(club.ann, "Settings")
        assert [*menu(club, "variants")] == ["points", "bitter"]
        assert REFUSAL in whispered(await club.forge(club.ann, club.board(), button.custom_id))
        assert await variants(club) == ()


@pytest.mark.parametrize("is_rematch", [False, True], ids=["open lobby", "rematch"])
async def test_a_lobby_whose_edition_has_lost_it_can_only_start_in_full(file, is_rematch):
    file.write_text(source("quest", "Ours"), encoding="utf-8")
    async with club_with(file) as club:
        await club.open("quest", people=1, ai=1, edition=file.name, variants="short")
        if is_rematch:
            await club.press(club.ann, "Start")
        file.write_bytes(FIRST_EDITION_FILE.read_bytes())
        await club.restart()
        if is_rematch:
            await club.play()
            await club.ann.click(*club.results(), label="Rematch")
            assert "This edition does not have The Short Road." in text_of(club.board())
        assert REFUSAL in whispered(await club.press(club.ann, "Start"))
        await club.press(club.ann, TO_FULL)
        await club.press(club.ann, "Start")
        assert "Leg 1/4" in text_of(club.board())


def test_simulate_plays_it_only_with_an_edition_that_has_it():
    line = ["simulate", "quest", "--variant", "short", "--games", "2", "--json"]
    short, full = (msgspec.json.decode(run(*words).stdout) for words in (line, line[:2] + line[4:]))
    assert short["mean_decisions"] < full["mean_decisions"]
    refused = run(*line, "--edition", str(FIRST_EDITION_FILE))
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "has no components for the variant 'short'" in " ".join(refused.stderr.split())
