import msgspec
import pytest
from babel.messages import Catalog

from bot.screens.languages import FOLDER, LANGUAGES
from bot.screens.reader import EDITION
from scripts.translations import TEMPLATE, faults, read, renewed
from tests.catalogues import write_language
from tests.engine.games.quest.first_edition import FIRST_EDITION

DAYS = ("{n} day", "{n} days")
WINS, HELP = "**{name}** wins the game.", "See `/hobbit rules`"
GERMAN = {WINS: "**{name}** gewinnt.", DAYS: ("Ein Tag", "{n} Tage"), HELP: "`/hobbit rules`"}


def template_of(*texts):
    template = Catalog()
    for text in texts:
        template.add(text, locations=[("screen.py", 0)], auto_comments=["At most 30 characters."])
    return template


def test_every_language_is_complete_sound_and_on_offer():
    template, paths = read(TEMPLATE), sorted(FOLDER.glob("*.po"))
    assert not [f"{path.name}: {fault}" for path in paths for fault in faults(path, template)]
    assert {"de", "es", "fr", "pt_BR"} <= {path.stem for path in paths}
    assert [*LANGUAGES.readers] == ["en", *(path.stem for path in paths)]


def test_the_template_has_the_text_of_the_first_edition():
    template = read(TEMPLATE)
    for leg in msgspec.to_builtins(FIRST_EDITION.legs):
        for part in (leg, *leg["events"], *leg["cards"]):
            for key in part.keys() & {"name", "flavour", "adventure"}:
                assert template.get(part[key], EDITION), part[key]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({WINS: ""}, "a translation is missing"),
        ({DAYS: ("Ein Tag", "")}, "a translation is missing"),
        ({WINS: "**{Name}** gewinnt."}, "the English has no {Name}"),
        ({WINS: "**Sieg**"}, "it lacks {name}"),
        ({DAYS: ("Ein Tag", "Tage")}, "it lacks {n}"),
        ({WINS: "**{name} gewinnt."}, "a ** has no partner"),
        ({DAYS: ("Ein Tag", "Tag || {n} Tage")}, "it has ||"),
        ({WINS: "**{name}**" + "!" * 30}, "over 30 characters"),
        ({HELP: "`/hobbit regeln`"}, "it lacks `/hobbit rules`"),
        ({"Gone": "Weg"}, "no longer says it"),
    ],
)
def test_the_check_finds(tmp_path, change, fault):
    (found,) = faults(write_language(tmp_path, "de", GERMAN | change), template_of(*GERMAN))
    assert fault in found


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('msgstr[1] "{n} Tage"', ""),
        ('msgstr[1] "{n} Tage"', 'msgstr[1] "{n} Tage"\nmsgstr[2] "{n} Tagen"'),
        ("nplurals=2", "nplurals=3"),
        ("plural=(n != 1)", "plural=(n > 1)"),
        ("plural=(n != 1)", "plural=n"),
    ],
)
def test_the_check_finds_a_wrong_number_of_plurals(tmp_path, old, new):
    path, template = write_language(tmp_path, "de", GERMAN), template_of(*GERMAN)
    assert not [*faults(path, template)]
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert [*faults(path, template)]


def test_renewing_keeps_translations_and_doubts_one_whose_english_has_changed(tmp_path):
    path, reworded = write_language(tmp_path, "de", GERMAN), "**{name}** wins this game."
    template = template_of(reworded, DAYS, "Join")
    path.write_bytes(renewed(path, template))

    assert [*faults(path, template)] == [
        f"{reworded!r}: it is marked fuzzy",
        "'Join': a translation is missing",
    ]
    assert read(path)[reworded].string == GERMAN[WINS]
    assert renewed(path, template) == path.read_bytes()


def test_a_new_language_has_its_own_number_of_plurals(tmp_path):
    path = tmp_path / "pl.po"
    path.write_bytes(renewed(path, template_of(DAYS)))
    assert read(path)[DAYS[0]].string == ("", "", "")
