"""Who reads which language, with small made-up catalogues."""

import pytest

from bot.screens.screen import Action
from engine.games.edition import built_in
from engine.games.registry import GAMES
from engine.model.schedule import DAY
from tests.catalogues import only_languages
from tests.club import controls, labels, open_club, said, text_of, whispered
from tests.cogs.privacy.test_retention import remove_bot
from tests.seasons import until_the_month_ends

QUEST = built_in(GAMES["quest"])
CARDS = {card.name for card in (*QUEST.legs[0].events, *QUEST.legs[0].cards)}
MARKED = (
    *("Join", "Start", "Settings", "Help", "Rematch", "Language", "How it works"),
    "**Press a card to bid in secret.**",
    "Only the host can do that, unless they stay quiet for 3 minutes.",
)


def marked(code):
    """A language in which some messages start with its code."""
    cards = {f"edition|{name}": f"{code} {name}" for name in CARDS}
    own = {"Nobody has finished {game} here yet. `/hobbit start` opens a game.": code + " {game}"}
    return {text: f"{code} {text}" for text in MARKED} | cards | own


@pytest.fixture
def languages(tmp_path):
    with only_languages(tmp_path, **{code: marked(code) for code in ("de", "es", "pt_BR")}):
        yield


@pytest.fixture
async def club(languages, tmp_path):
    async with open_club(tmp_path / "hobbit.db") as club:
        club.speak(club.ann, "de")
        club.speak(club.ben, "es-419")
        club.speak(club.cat, "ja")
        yield club


async def press(club, member, action, message=None):
    message = message or club.board()
    return await member.click(message, custom_id=controls(message, action)[0].custom_id)


async def begin(club, *guests):
    await club.command(club.ann, "start", game="quest")
    for guest in guests:
        await press(club, guest, Action.JOIN)
    await press(club, club.ann, Action.START)


def language_of(message):
    (label,) = (label for label in labels(message) if label.endswith(("Help", "Join")))
    return label.rpartition(" ")[0] or "en"


def commits(club):
    return club.sql("SELECT * FROM lineage")


async def test_a_table_has_its_hosts_language_and_each_player_their_own(club):
    await club.command(club.ann, "start", game="quest")
    for guest, refusal in ((club.ben, "es Only the host"), (club.cat, "Only the host")):
        await press(club, guest, Action.JOIN)
        assert whispered(await press(club, guest, Action.START)).startswith(refusal)
    await press(club, club.ann, Action.START)
    await club.restart()
    await club.move(club.cat)
    await press(club, club.ben, Action.HAND)

    card = (await club.match()).rules.view((await club.match()).state, None).event_card.name
    assert language_of(club.board()) == "de"
    assert f"**de {card}" in text_of(club.board()).replace("\\", "")
    assert [language_of(club.dms(it)[-1]) for it in club.members[:3]] == ["de", "es", "en"]
    assert "es **Press a card to bid in secret.**" in text_of(club.private(club.ben)[-1])


async def test_a_click_stores_a_language_only_when_it_has_changed(club):
    await begin(club, club.ben)
    before = commits(club)
    for member in (club.ben, club.cat):
        await press(club, member, Action.HELP)
    assert commits(club) == before

    club.speak(club.ben, "pt-BR")
    await press(club, club.ben.user, Action.HELP, club.dms(club.ben)[-1])

    assert language_of(club.dms(club.ben)[0]) == "pt_BR"
    stored = club.sql("SELECT name, discord_language FROM players ORDER BY name")
    assert stored == [("Ann", "de"), ("Ben", "pt_BR")]


async def test_a_preference_overrides_discord_until_it_is_taken_back(club):
    await begin(club, club.ben)
    assert "**Deutsch**, as you" in said(await club.command(club.ben, "preferences", language="de"))
    assert language_of(club.dms(club.ben)[-1]) == "de"

    await club.restart()
    await press(club, club.ben, Action.HAND)
    assert language_of(club.private(club.ben)[-1]) == "de"
    assert "**Deutsch**" in said(await club.command(club.ben, "preferences"))

    assert "**Español**." in said(await club.command(club.ben, "preferences", language="auto"))
    assert language_of(club.dms(club.ben)[-1]) == "es"


async def test_forgetting_erases_both_languages(club):
    await begin(club, club.ben, club.cat)
    await club.command(club.ben, "preferences", language="de")
    await club.confirm(club.ben, "privacy", "Forget me in every server")
    await club.press_private(club.ben, "Yes, forget me")

    stored = club.sql("SELECT name, discord_language FROM players ORDER BY name")
    assert stored == [(None, None), ("Ann", "de"), ("Cat", "en")]
    assert club.sql("SELECT * FROM preferences") == []
    assert "**Español**" in said(await club.command(club.ben, "preferences"))


async def test_the_host_can_change_the_servers_language_and_a_rematch_keeps_it(club):
    boss = club.manager()
    await club.command(boss, "setup")
    page = club.private(boss)[-1]
    (menu,) = (it for it in controls(page, Action.SET_UP) if it.argument == "language")
    await boss.select(page, ["pt_BR"], custom_id=menu.custom_id)
    assert "**Português (Brasil)**" in text_of(club.private(boss)[-1])
    assert "pt_BR" in said(await club.command(club.ann, "leaderboard", game="quest"))

    await club.command(club.ann, "start", game="quest")
    assert language_of(club.board()) == "pt_BR"
    await press(club, club.ben, Action.JOIN)
    await press(club, club.ann, Action.SETTINGS)
    await club.press_private(club.ann, "de Language")
    page = club.private(club.ann)[-1]
    (menu,) = controls(page, Action.SET)
    assert "do not know" in said(await club.forge(club.ann, page, menu.custom_id, ["xx"]))
    await club.choose(club.ann, "language", "es")
    assert language_of(club.board()) == "es"

    await press(club, club.ann, Action.START)
    await club.confirm(club.ben, "leave", "Resign")
    await press(club, club.cat, Action.REMATCH, club.results()[-1])
    assert language_of(club.board()) == "es"


async def test_a_private_table_is_in_its_players_language_whatever_the_servers(club):
    await club.set_up(language="de")
    await club.command(club.ben, "practice", game="hobbiton")
    assert language_of(club.private(club.ben)[-1]) == "es"


async def test_a_tournament_has_its_organisers_language(club):
    club.speak(boss := club.manager(), "de")
    await club.command(boss, "tournament")
    assert "de How it works" in labels(club.public()[-1])


@pytest.mark.parametrize(("chosen", "month"), [(None, "Januar 2026"), ("es", "enero de 2026")])
async def test_a_season_is_announced_in_the_servers_language_or_its_games(club, chosen, month):
    await begin(club, club.ben)
    await club.get_going()
    await club.confirm(club.ben, "leave", "Resign")
    await club.set_up(language=chosen)

    await club.restart(downtime=until_the_month_ends(club) + 1)

    assert month in text_of(club.public()[-1])


async def test_a_chosen_language_goes_with_the_servers_data(club):
    await club.command(club.ben, "preferences", language="de")
    await remove_bot(club)
    await club.env.advance_time(31 * DAY)
    assert club.bot.languages.chosen_by(club.ben.id) is None


async def test_a_house_edition_is_shown_as_typed(languages, tmp_path):
    (folder := tmp_path / "editions").mkdir()
    (folder / "ours.toml").write_bytes(GAMES["quest"].edition_file.read_bytes())
    async with open_club(tmp_path / "hobbit.db", editions=folder) as club:
        await club.open("quest", edition="ours.toml")
        club.speak(club.ben, "de")
        await club.press(club.ann, "Start")
        await press(club, club.ben, Action.HAND)
        await press(club, club.ben, Action.PAGE, club.private(club.ben)[-1])
        await club.press_private(club.ben, "Leg 1")

        shown = "\n".join(map(text_of, [*club.private(club.ben), *club.dms(club.ben)]))
        assert language_of(club.dms(club.ben)[0]) == "de"
        assert any(name in shown for name in CARDS)
        assert not any(f"de {name}" in shown.replace("\\", "") for name in CARDS)


async def test_a_reply_gives_the_label_that_a_table_in_another_language_shows(club):
    await club.set_up(language="es")
    opened = said(await club.command(club.cat, "start", game="quest"))
    assert "**Start** is **es Start**" in opened and "es Start" in labels(club.board())
    assert "**Join** is **es Join**" in whispered(await press(club, club.dan, Action.START))
    assert "In the channel" not in whispered(await press(club, club.ben, Action.START))


@pytest.mark.parametrize("way", ["join", "start", "practice", "daily", "tournament"])
async def test_sitting_down_elsewhere_in_a_new_language_changes_every_game(club, way):
    await begin(club, club.ben)
    club.speak(club.ben, "pt-BR")
    hall = club.guild.create_text_channel("hall")
    await club.env.settle()

    if way == "join":
        await club.command(club.cat, "start", hall)
        await press(club, club.ben, Action.JOIN, club.board(hall))
    elif way == "tournament":
        await club.command(club.manager(), "tournament", hall)
        await press(club, club.ben, Action.TOURNAMENT, club.public(hall)[-1])
    else:
        await club.command(club.ben, way, hall)

    assert language_of(club.dms(club.ben)[0]) == "pt_BR"


async def test_sitting_down_elsewhere_by_a_new_name_changes_every_game(club):
    await begin(club, club.ben)
    hall = club.guild.create_text_channel("hall")
    club.env.backend.edit_member(club.guild.id, club.ben.id, {"nick": "Beorn"})
    await club.env.settle()
    await club.command(club.ben, "start", hall)

    assert "Beorn" in text_of(club.board())
