"""Reading a language's file, whatever state it is in."""

import pytest

from bot.screens.languages import Languages
from tests.catalogues import write_language

DAYS = ("{name} has a day", "{name} has {n} days")


def test_a_language_is_one_file_with_its_own_plurals(tmp_path):
    write_language(tmp_path, "pl", {DAYS: ("{name}: dzień", "{name}: {n} dni", "{name}: {n} dni!")})
    reader = Languages(tmp_path).reader("pl")
    shown = [reader.plural(*DAYS, n, name="Ann") for n in (1, 2, 5)]
    assert shown == ["Ann: dzień", "Ann: 2 dni", "Ann: 5 dni!"]
    assert (reader.all_of("abc"), reader.tenths(2.5)) == ("a, b i c", "2,5")


def test_the_plural_rule_is_the_files_own(tmp_path):
    (tmp_path / "fr.po").write_text(
        'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
        'msgid "{n} day"\nmsgid_plural "{n} days"\nmsgstr[0] "{n} jour"\nmsgstr[1] "{n} jours"\n'
    )
    reader = Languages(tmp_path).reader("fr")
    assert [reader.plural("{n} day", "{n} days", n) for n in (0, 2)] == ["0 jour", "2 jours"]


def test_a_regional_form_uses_its_language_and_an_unknown_one_english(tmp_path):
    for code in ("es", "pt_BR", "zh_CN", "zh_TW"):
        write_language(tmp_path, code, {})
    wanted = ("es-419", "es-ES", "pt-BR", "pt", "zh-TW", "en-US", "ja", "", None)
    found = [*map(Languages(tmp_path).nearest, wanted)]
    assert found == ["es", "es", "pt_BR", "pt_BR", "zh_TW", "en", "en", "en", "en"]


@pytest.mark.parametrize(
    "broken",
    ["", " ", "{nom}", "gagne", "{name", "{name}}", "{name} {}", "{name.real}", "{name:d}"],
)
def test_a_broken_entry_is_shown_in_english(tmp_path, broken):
    write_language(
        tmp_path,
        "fr",
        {"{name} wins": broken, DAYS: ("{name}", "{name} {n}", broken), "Join": "Viens"},
    )
    reader = Languages(tmp_path).reader("fr")
    assert reader.text("{name} wins", name="Ann") == "Ann wins"
    assert reader.plural(*DAYS, 2, name="Ann") == "Ann has 2 days"
    assert (reader.text("Join"), reader.text("Leave")) == ("Viens", "Leave")


def test_a_fuzzy_entry_is_shown_in_english(tmp_path):
    (tmp_path / "fr.po").write_text('#, fuzzy\nmsgid "Join"\nmsgstr "Viens"\n', encoding="utf-8")
    assert Languages(tmp_path).reader("fr").text("Join") == "Join"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("fr.po", b'msgid "Join"\nmsgstr "\xe9\xff"\n'),
        ("fr.po", b'<<<<<<< HEAD\nmsgstr[x] "\nmsgid\n'),
        ("fr.po", b'msgid ""\nmsgstr "Plural-Forms: nplurals=two;\\n"\n'),
        ("fr.po", b'msgid ""\nmsgstr "Content-Type: text/plain; charset=CHARSET\\n"\nmsgid "a"\n'),
        ("klingon.po", b""),
    ],
)
def test_a_file_that_cannot_be_read_spoils_no_other(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    write_language(tmp_path, "pt_BR", {"Join": "Entrar"})
    languages = Languages(tmp_path)
    assert [languages.reader(code).text("Join") for code in ("fr", "pt")] == ["Join", "Entrar"]
