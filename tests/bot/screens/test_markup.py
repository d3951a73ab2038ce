import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.screens.markup import escape, one_line, shorten

ZERO_WIDTH = "\u200b"
MARKUP = "\\*_~`|>#[]()<-"
# What Discord acts on even behind a backslash.
LIVE = re.compile(r"@(everyone|here|[!&]?\d)|<[@#:/a-z]|:\w+:|://|\w\.\w")


def assert_stays_text(name):
    escaped = escape(name)
    assert not set(re.sub(r"\\.", "", escaped)) & set(MARKUP)
    assert not LIVE.search(escaped)
    as_read = re.sub(r"\\(.)", r"\1", escaped).strip("\u2068\u2069").replace(ZERO_WIDTH, "")
    assert as_read == one_line(name).replace(ZERO_WIDTH, "")
    assert len(escaped.splitlines()) == 1


@pytest.mark.parametrize(
    "name",
    [
        *("@everyone", "@here", "<@1>", "<@&1>", "<#1>", "<t:0:R>", "</hobbit end:1>", ":ring:"),
        *("__x__", "**x**", "||x||", "`x`", "~~x~~", "# x", "-# x", "> x", "x\\", "\\*x\\*"),
        *("[a](b) [c](d)", "https://example.com", "example.com/x", "x\n# y", "x\u2028y"),
    ],
)
def test_a_name_that_looks_like_markup_reads_as_typed(name):
    assert_stays_text(name)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.sampled_from(f"{MARKUP}@:./ \nat1") | st.characters(), max_size=32))
def test_any_name_reads_as_typed(name):
    assert_stays_text(name)


@pytest.mark.parametrize("name", ["Ann", "Éowyn of Rohan", "ビルボ", "J. R. R.", "🧙"])
def test_an_ordinary_name_is_left_alone(name):
    assert escape(name) == name


def test_a_name_is_never_blank_and_cannot_turn_its_line_backwards():
    assert [one_line(name) for name in ("", " \n", "a\u202eb")] == ["?", "?", "a b"]


def test_shortened_text_fits_its_limit():
    assert [shorten(text, 5) for text in ("Balin", "Thorin")] == ["Balin", "Thor…"]
