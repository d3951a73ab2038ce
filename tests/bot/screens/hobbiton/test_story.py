import pytest

from bot.screens.hobbiton.game import HobbitonScreens
from bot.screens.hobbiton.lead import Haul, before, hauls
from bot.screens.reader import ENGLISH
from bot.screens.table.board import board
from bot.screens.table.more import help_page
from engine.games.hobbiton.game import HOBBITON
from tests.bot.screens import NAMES, names_for, random_game, rules_for
from tests.bot.screens.tables import at_random, begin, lobby_of, sight_of
from tests.engine.games.hobbiton.drawing import Drawn

SCREENS = HobbitonScreens()
SEAT_NAMES = names_for(HOBBITON)
PAIR = ("go:A1", "lift:A2")


def told(game, *moves, tell=SCREENS.story):
    events = []
    for move in moves:
        state, more = game.rules.apply(game.state, game.waiting[0], move)
        game.state = state
        events += SCREENS.retold(more, False)
    return tell(ENGLISH, events, game.view(None), SEAT_NAMES)


@pytest.mark.parametrize(
    ("drawing", "held", "moves", "end"),
    [
        ("D", ("D", "D"), ["go:A1"], "keeps him. ⭐ **Ann** takes the lead!"),
        ("D", ("DD", "D"), ["go:A1"], "keeps him."),
        ("D", ("", "D"), ["go:A1"], "keeps him."),
        ("R R", ("D", "D"), PAIR, "a pair. ⭐ **Ann** leads, with more pairs!"),
        ("R R", ("", ""), PAIR, "a pair."),
        ("R R D", ("D", ""), [*PAIR, "lift:A3"], "turn up a 🧔 Dwarf at A3 for **Ann**."),
        ("D d", ("D" * 8, ""), ["go:A1"], "keeps him. One Dwarf is left!"),
        ("D", ("D" * 9, ""), ["go:A1"], "keeps him. That was the last Dwarf!"),
    ],
)
def test_a_new_leader_and_the_last_dwarf_are_called_out(drawing, held, moves, end):
    (line,) = told(Drawn(drawing, held=held), *moves)
    assert line.endswith(end)


def test_the_hauls_of_a_whole_game_unwind_move_by_move():
    rules, earlier = rules_for(HOBBITON, 3, ("greed", "bilbo")), [Haul(0, 0)] * 3
    for state, events in random_game(rules, 0):
        now = hauls(rules.view(state, None))
        assert before(now, events) == earlier
        earlier = now


def test_runes_that_summon_thorin_early_are_still_a_pair():
    (line,) = told(Drawn("R R t", "thorin"), *PAIR, "lift:A3")
    assert line.endswith(
        "a pair. The Runes turn up 👑 Thorin at A3: he must come last, so he goes back."
    )


def test_only_a_forced_step_is_told_as_forced():
    assert "can only lure a Dwarf from **Bob**" in told(Drawn("F F", held=("", "D")), *PAIR)[0]
    assert "only" not in told(Drawn("F F", held=("", "D", "D")), *PAIR, "accuse:1")[0]
    last_two = Drawn("R H" + " ." * 14)
    assert told(last_two, "go:A1") == [
        "**Ann** lifts a 🔮 Rune at A1. **Ann** can only lift A2, which holds a 👣 Hobbit: no pair."
    ]


def test_the_table_says_when_the_paths_left_one_way():
    match = begin(lobby_of(HOBBITON, NAMES[:3], ("paths",)))
    texts = (board(ENGLISH, sight_of(match)).text for _ in at_random(match))
    assert any("** can only go to " in text for text in texts)


def test_a_peek_outlasts_a_forced_step_and_ends_with_its_owners_next_choice():
    # From A3 the paths lead only to A4.
    game = Drawn("H H H R / R", "paths", die=1, at="A4")
    game.play("go:A3", "lift:A1", "peek:B1", "go:D3", "lift:A2")
    assert (game.asks, game.view(0).lifted) == ((0, "match"), (3,))
    assert (
        "You saw a 🔮 Rune at **B1**"
        in SCREENS.panel(ENGLISH, game.view(0), SEAT_NAMES, None)[0][0]
    )
    assert game.play("lift:A2").view(0).peek is None


def test_the_news_drops_older_turns_only_once_a_person_has_begun_theirs():
    turns = (*PAIR, *PAIR, *PAIR)

    def lines(*moves):
        return len(told(Drawn("R H", held=("", "", "")), *moves, tell=SCREENS.news))

    assert (lines(*turns), lines(*turns, "go:A1")) == (3, 2)


def test_the_position_tells_ties_and_what_is_face_up_but_nothing_turned_back():
    def position(drawing, *moves):
        view = Drawn(drawing, held=("D", "Dhh")).play(*moves).view(0)
        return "\n".join(SCREENS.position(ENGLISH, view, SEAT_NAMES))

    text = position("R H", "go:A1")
    assert "**Bob** leads with 1 Dwarf, by having more pairs." in text
    assert "**Bob** is at D4, with 1 Dwarf and 1 pair." in text
    assert "Lifted: a 🔮 Rune at A1." in text
    assert position("R H", *PAIR) == position("F D", *PAIR)


def test_without_a_picture_the_text_gives_the_lead_the_pairs_and_the_figures():
    for match in at_random(begin(lobby_of(HOBBITON, NAMES[:2]))):
        if max(hauls(sight_of(match).view)) >= Haul(1, 1) and any(
            haul.pairs for haul in hauls(sight_of(match).view)
        ):
            break
    text = board(ENGLISH, sight_of(match), pictures=False).text
    assert all(part in text for part in (" lead", " pair", "Figures: ", "Dwarves to find"))


def test_help_does_not_call_for_a_move_during_a_pause():
    match = begin(lobby_of(HOBBITON, NAMES[:2]))
    match.table.stop = "paused"
    up, other = (help_page(ENGLISH, sight_of(match, seat)).text for seat in (0, 1))
    assert "The next move is yours" in up
    assert "moves next" in other
    assert "It is your move" not in up
