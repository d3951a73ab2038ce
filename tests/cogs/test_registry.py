"""What the shared commands and screens ask of the games in the registry."""

from dataclasses import replace

from bot.screens.reader import ENGLISH
from bot.screens.registry import SCREENS
from bot.screens.results.history import query_in
from bot.screens.rules import rules_page, topics
from bot.screens.screen import ROW_WIDTH, Action
from bot.screens.table.more import hint
from engine.games.game import Choice
from engine.games.registry import GAMES
from tests.bot.screens.tables import begin, lobby_of, sight_of
from tests.club import controls, is_over, text_of


def test_every_game_has_screens_with_words_for_each_figure_variant_and_level():
    assert SCREENS.keys() == GAMES.keys()
    for game in GAMES.values():
        assert len(SCREENS[game.id].badges) == len(game.figures) >= game.seats[-1]
        screens = SCREENS[game.id]
        assert (tuple(screens.figures), tuple(screens.levels)) == (game.figures, game.levels)
        unrated = {key: bool(words.why_unrated) for key, words in screens.variants.items()}
        assert unrated == {variant.id: variant.unrated for variant in game.variants}


def test_every_id_can_stand_in_a_history_button():
    assert [query_in(f"{game}.0..0").game for game in GAMES] == list(GAMES)


async def test_the_commands_have_room_for_every_game_and_topic(club):
    group = club.bot.tree.get_command("hobbit")
    described = group.get_command("start").get_parameter("game").description
    assert all(
        f"{game}: {ENGLISH.text(screens.genre)}" in described for game, screens in SCREENS.items()
    )
    assert len(described) <= 100
    assert len(group.get_command("rules").get_parameter("topic").choices) <= 25


async def test_a_game_without_variants_offers_none(club, monkeypatch):
    monkeypatch.setitem(GAMES, "hobbiton", plain := replace(GAMES["hobbiton"], variants=()))

    await club.open("hobbiton", pace="relaxed")

    offered = controls(club.private(club.ann)[-1], Action.SET)
    assert [control.argument for control in offered] == ["pace", "casual:1"]
    assert "variants" not in topics(plain)


def test_the_rules_lead_to_more_games_than_a_row_holds(monkeypatch):
    for name in "abcde":
        monkeypatch.setitem(GAMES, name, replace(GAMES["quest"], id=name))
        monkeypatch.setitem(SCREENS, name, SCREENS["quest"])

    _, *rows = rules_page(ENGLISH, GAMES["quest"], None, viewer=1).rows

    assert max(map(len, rows)) == ROW_WIDTH
    assert {button.argument for row in rows for button in row} >= GAMES.keys() - {"quest"}


def test_games_that_share_a_topic_give_it_one_title():
    titled = {
        (key, topic.title.english) for game in GAMES.values() for key, topic in topics(game).items()
    }
    assert len(titled) == len(dict(titled))


def test_a_hint_needs_no_reason():
    match = begin(lobby_of(GAMES["quest"], ["Ann", "Ben"]))
    seen = sight_of(match, 0)
    assert hint(ENGLISH, seen, Choice("bid:0")).text == f"💡 **Bid {seen.view.hand[0]}.**"


async def test_a_move_needs_no_event_before_it(club):
    await club.begin("quest")
    (await club.match()).recent = ()
    assert not (await club.move(club.ann)).followups
    assert (await club.match()).table.moves == 1


async def test_a_game_needs_no_tie_break(club, monkeypatch):
    screens = SCREENS["hobbiton"]
    monkeypatch.setattr(screens, "score_units", screens.score_units[:1])
    await club.begin("hobbiton")
    await club.skip(lambda match: is_over(match) and is_drawn(match.table.result))
    (result,) = club.results()
    assert "tie on Dwarves, so they share their place." in text_of(result)
    assert "tokens," not in text_of(result)


def is_drawn(result):
    return {placing.place for placing in result.placings} == {1}
