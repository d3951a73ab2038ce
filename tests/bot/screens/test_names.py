import pytest

from bot.screens.reader import ENGLISH
from bot.screens.table.seats import seat_names
from engine.games.quest.game import QUEST
from tests.bot.screens.tables import lobby_of, sight_of


def names_of(*typed):
    return seat_names(ENGLISH, sight_of(lobby_of(QUEST, typed)))


@pytest.mark.parametrize(
    "name", ["Nguyễn Thị Ẩn", "Αλέξανδρος", "Ґалина", "Łukasz", "Ọlọ́run", "**<@1>{n}_", "W" * 32]
)
def test_a_name_that_can_be_drawn_is_the_same_in_text_and_pictures(name):
    names = names_of(name)
    assert names.pictured == names.plain == (name,)


def test_accents_join_their_letters_and_what_is_unseen_is_dropped():
    assert names_of("Zoe\u0308\u200b", "Al \u2003 Li").pictured == ("Zoë", "Al Li")


@pytest.mark.parametrize("name", ["小明", "נועה", "سلمى", "Ann 🌸", "1️⃣", "Aq\u0301\u0301", "𝓐𝓷𝓷"])
def test_any_other_gives_way_to_the_figure_and_the_text_gives_both(name):
    names = names_of(name, "Ben")
    assert names.pictured == ("Balin", "Ben")
    assert names.plain == (f"{name} (Balin)", "Ben")


@pytest.mark.parametrize(
    "typed", [("Robin", "robin"), ("Alexander I", "Alexander II"), ("小明", "Balin")]
)
def test_so_do_names_that_might_pass_for_each_other_in_a_picture(typed):
    names = names_of(*typed)
    assert names.pictured == ("Balin", "Bofur")
    assert names.plain == (f"{typed[0]} (Balin)", f"{typed[1]} (Bofur)")


def test_a_short_name_is_not_taken_for_a_long_one_that_begins_with_it():
    assert names_of("Alexan", "Alexander").pictured == ("Alexan", "Alexander")
