"""What the shared commands and screens ask of the games in the registry."""

from dataclasses import replace

from bot.screens.faces import FACES
from bot.screens.history import query_in
from bot.screens.rules import rules_page, topics
from bot.screens.screen import ROW_WIDTH, Action
from engine.registry import GAMES
from tests.club import controls


def test_every_game_has_a_face_with_a_badge_for_each_figure():
    assert FACES.keys() == GAMES.keys()
    for game in GAMES.values():
        assert len(FACES[game.id].badges) == len(game.figures) >= game.seats[-1]


def test_every_id_can_stand_in_a_history_button():
    assert [query_in(f"{game}.0..0").game for game in GAMES] == list(GAMES)


async def test_the_commands_have_room_for_every_game_and_topic(club):
    group = club.bot.tree.get_command("hobbit")
    described = group.get_command("start").get_parameter("game").description
    assert all(f"{game}: {face.genre}" in described for game, face in FACES.items())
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
        monkeypatch.setitem(FACES, name, FACES["quest"])

    _, *rows = rules_page(GAMES["quest"], None, viewer=1).rows

    assert max(map(len, rows)) == ROW_WIDTH
    assert {button.argument for row in rows for button in row} >= GAMES.keys() - {"quest"}
