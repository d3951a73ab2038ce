from dataclasses import replace

import discord
from babel import Locale

from bot.screens.daily.share import title
from bot.screens.languages import LANGUAGES
from bot.screens.reader import ENGLISH, Phrase
from engine.model.schedule import DAY, HOUR


def test_a_real_chance_or_risk_is_never_rounded_away():
    shown = [ENGLISH.percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)]
    assert shown == ["0%", "<1%", "50%", ">99%", "100%"]


def test_numbers_and_lists_read_as_english():
    assert [ENGLISH.plural("{n} Dwarf", "{n} Dwarves", n) for n in (0, 1)] == [
        "0 Dwarves",
        "1 Dwarf",
    ]
    assert [ENGLISH.all_of("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert (ENGLISH.any_of("abc"), ENGLISH.series("abc")) == ("a, b or c", "a, b, c")
    ordinals = [ENGLISH.ordinal(number) for number in (1, 2, 3, 4, 12, 21)]
    assert ordinals == ["1st", "2nd", "3rd", "4th", "12th", "21st"]


def test_every_language_of_discord_can_write_each_kind_of_list():
    for code in discord.Locale:
        reader = replace(ENGLISH, locale=Locale.parse(code.value, sep="-"))
        for write in (reader.all_of, reader.any_of, reader.series):
            assert [sign for sign in write("1234") if sign.isdigit()] == [*"1234"]
    assert replace(ENGLISH, locale=Locale("fr")).series("abc") == "a, b, c"


def test_a_date_is_in_the_readers_form():
    german = replace(ENGLISH, locale=Locale("de"))
    assert [title(it, 59) for it in (ENGLISH, german)] == [
        "Daily Hobbiton, 1 March 1970",
        "Daily Hobbiton, 1. März 1970",
    ]
    assert german.date_and_time(59 * DAY + 15 * HOUR) == "01.03.70, 15:00"


def test_a_blank_takes_a_number_a_list_or_another_phrase():
    steps = Phrase("{n} step", "{n} steps", n=2)
    line = Phrase("{names}: {steps}, {points}", names=["Ann", "Ben"], steps=steps)
    assert ENGLISH.text(line, points=1200) == "Ann and Ben: 2 steps, 1200"


def test_braces_in_a_blank_stay_text():
    assert ENGLISH.text("{name} wins.", name="{name.__class__}") == "{name.__class__} wins."


def test_a_name_takes_the_colon_of_the_readers_language():
    assert ENGLISH.labelled("Ann", "ab") == "Ann: a, b"
    assert LANGUAGES.reader("fr").labelled("Ann", "ab") == "Ann\N{NO-BREAK SPACE}: a, b"
