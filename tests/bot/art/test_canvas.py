import struct
from importlib.resources import files

import pytest

from bot.art.canvas import SMALLEST, lettering, name_lettering
from bot.scenes.letters import LABEL_LETTERS, TITLE_LETTERS
from bot.screens.names import pictured_names
from engine.games.quest.game import QUEST

FONTS = files("bot.art") / "fonts"


def character_map(file_name):
    """From the font's Windows tables, in OpenType's formats 4 and 12."""
    data = (FONTS / file_name).read_bytes()

    def read(form, at):
        return struct.unpack_from(f">{form}", data, at)

    (cmap,) = read("I", data.index(b"cmap") + 8)
    records = (read("HHI", cmap + 4 + 8 * n) for n in range(*read("H", cmap + 2)))
    spans = []
    for at in (cmap + offset for platform, _, offset in records if platform == 3):
        if read("H", at) == (12,):
            spans += [read("II", at + 16 + 12 * n) for n in range(*read("I", at + 12))]
        else:
            count = read("H", at + 6)[0] // 2
            firsts, lasts = read(f"{count}H", at + 16 + 2 * count), read(f"{count}H", at + 14)
            spans += zip(firsts, lasts, strict=True)
    signs = {chr(code) for first, last in spans for code in range(first, last + 1)}
    return {sign for sign in signs if sign.isprintable() or sign == "\u00a0"}


@pytest.mark.parametrize(
    ("letters", "file_name"),
    [(TITLE_LETTERS, "Vollkorn-Bold.ttf"), (LABEL_LETTERS, "Cabin-Bold.otf")],
    ids=["title", "label"],
)
def test_the_listed_letters_are_the_fonts_own_and_it_has_its_licence(letters, file_name):
    assert letters == character_map(file_name)
    licence = FONTS / f"{file_name.partition('-')[0]}-OFL.txt"
    assert "SIL Open Font License" in licence.read_text(encoding="utf-8")


def test_a_label_that_its_font_cannot_draw_takes_the_other_font():
    assert lettering("Дорога", 24) == lettering("Дорога", 24, font="title")
    assert lettering("Road", 24) != lettering("Road", 24, font="title")


@pytest.mark.parametrize(
    ("text", "drawn"),
    [("Troll🔥", "Troll"), ("To 孤山 now", "To … now"), ("דרך", "…"), ("Cafe\u0301\u200b", "Café")],
)
def test_what_no_font_has_is_never_a_box(text, drawn):
    assert lettering(text, 24, font="title") == lettering(drawn, 24, font="title")


def test_a_capital_with_two_accents_is_drawn_whole():
    tall, plain = (lettering(text, 40, font="title").getbbox() for text in ("Ẩ", "Â"))
    assert tall[3] - tall[1] > plain[3] - plain[1]
    assert lettering("Ẩ", 40).height > lettering("Â", 40).height


@pytest.mark.parametrize("name", ["Al", "Christopher Robin", "W" * 7, "Щ" * 32])
@pytest.mark.parametrize("room", [70, 126, 300])
def test_a_name_fits_its_room_and_is_never_too_small(name, room):
    image = name_lettering(name, 30, room)
    assert image.width <= room
    assert image.height >= lettering(name, SMALLEST, font="title").height


def test_a_name_is_made_smaller_before_it_is_shortened():
    whole = lettering("Christopher", SMALLEST, font="title")
    assert name_lettering("Christopher", 30, whole.width) == whole
    assert name_lettering("Christopher", 30, whole.width - 1) == lettering(
        "Christoph…", SMALLEST, font="title"
    )


@pytest.mark.parametrize(
    "typed",
    [("WWWWWa long", "WWWWWb long"), ("WWWWWWa", "WWWWWWb"), ("Alexander I", "Alexander II")],
)
def test_two_names_differ_however_little_room_they_have(typed):
    one, other = (name_lettering(name, 26, 70) for name in pictured_names(typed, QUEST.figures[:2]))
    assert one != other
