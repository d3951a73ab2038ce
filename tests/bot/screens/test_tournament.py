import pytest

from bot.screens.languages import LANGUAGES
from bot.screens.markup import length
from bot.screens.reader import ENGLISH
from bot.screens.screen import CONTENT_LIMIT
from bot.screens.tournament import calls, pages
from bot.screens.tournament.board import board
from engine.model.table import Person
from engine.model.tournament.state import TournamentView
from tests.engine.model.tournament.test_progress import Run


@pytest.mark.parametrize("code", LANGUAGES.readers)
def test_32_long_names_fit_with_every_table_and_every_player(code):
    run, reader = Run(32), LANGUAGES.reader(code)
    for name in ("Meriadoc Brandybuck the {}", "@everyone {}" + "*_" * 10, "🧙" * 15 + "{}"):
        people = {n: Person(n, 10**18 + n, name.format(n)) for n in range(1, 33)}
        if run.it.is_signing_up:
            assert "…" not in board(reader, TournamentView(run.it, people)).text
            run.start()
            run.play(lambda players: [1, 2, 3, 4])
            for number, sitting in enumerate(run.it.current):
                sitting.thread = 10**18 + number

        text = board(reader, TournamentView(run.it, people)).text

        assert length(text) <= CONTENT_LIMIT and "@everyone" not in text
        assert (text.count("\n<#"), text.count("**12**"), text.count("**0**")) == (8, 8, 8)
    menus = pages.entrants(reader, TournamentView(run.it, people), 1).rows[:-1]
    assert [len(menu.items) for menu in menus] == [25, 7]
    assert length(pages.rules(reader, "de", 1).text) <= CONTENT_LIMIT


@pytest.mark.parametrize(("first_round", "champions"), [([1, 2, 3, 4], 1), ([1, 1, 3, 4], 2)])
def test_the_earlier_rounds_are_said_to_decide_only_if_they_did(first_round, champions):
    run = Run(4, length=1)
    run.start()
    run.play(lambda players: first_round)
    run.play(lambda players: [1, 1, 3, 4])
    people = {n: Person(n, n, f"Took{n}") for n in range(1, 5)}

    text = calls.champion(ENGLISH, TournamentView(run.it, people), "https://example.org").text

    assert len(run.it.champions) == champions
    assert ("earlier rounds decided" in text) == (champions == 1)


def test_the_rules_give_the_label_that_a_tournament_in_another_language_shows():
    assert pages.rules(ENGLISH, "es", 1).text.endswith("**Withdraw** is **Retirarse**.")
    assert "In the channel" not in pages.rules(ENGLISH, "en", 1).text
