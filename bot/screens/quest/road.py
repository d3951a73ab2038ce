"""The Road page: all that lies open on the board, for planning which card to save."""

from collections.abc import Iterator

from bot.screens.game import Section
from bot.screens.markup import escape, length
from bot.screens.quest import terms
from bot.screens.quest.terms import AXE, JEWEL, SHIELD
from bot.screens.reader import Phrase, Reader
from bot.screens.screen import CONTENT_LIMIT, Action, Button, Row
from engine.games.quest.parts import TRACKS, TravelCard
from engine.games.quest.view import Phase, View

ROAD = "road"  # the page; its parts are `road:tracks`, and `road:LEG:SHEET` counted from 0
WHOLE = f"{ROAD}:all"
_TRACKS = f"{ROAD}:tracks"
# Translators: {list} is such as "1🛡️ at 2, 2🛡️ at 5".
_TRACK_LINES = (
    Phrase("**Initiative** adds shields to every roll: {list}."),
    Phrase("**Cunning** lets you reroll dice: {list}."),
    Phrase("**Strength** adds axes to every roll: {list}."),
)


def road(reader: Reader, view: View, key: str) -> Section | None:
    if key in (ROAD, WHOLE):
        lines = [*_cards(reader, view), reader.text("Press a leg to read its spaces and cards.")]
        summary = [*_legs(reader, view), *_tracks(reader, view)]
        return Section(lines, _rows(reader, view, WHOLE), summary)
    if key == _TRACKS:
        return Section([*_tracks(reader, view)], _rows(reader, view, key))
    for number in range(len(view.edition.legs)):
        if key.startswith(prefix := f"{ROAD}:{number}:"):
            sheets = _sheets([*_leg(reader, view, number)])
            for place, lines in enumerate(sheets):
                if key == f"{prefix}{place}":
                    following = f"{prefix}{place + 1}" if place + 1 < len(sheets) else ""
                    return Section(lines, _rows(reader, view, key, following))
    return None


def _rows(reader: Reader, view: View, shown: str, following: str = "") -> tuple[Row, ...]:
    def button(label: str, key: str) -> Button:
        return Button(label, Action.PAGE, key, disabled=key == shown)

    legs = tuple(
        button(reader.text("Leg {leg}", leg=number + 1), f"{ROAD}:{number}:0")
        for number in range(len(view.edition.legs))
    )
    others = [button(reader.text("The whole road"), WHOLE), button(reader.text("Tracks"), _TRACKS)]
    if following:
        others.insert(0, Button(reader.text("More of this leg"), Action.PAGE, following, "primary"))
    return legs, tuple(others)


def _sheets(lines: list[str]) -> list[list[str]]:
    """A house edition's leg may need several messages."""
    sheets: list[list[str]] = [[]]
    for line in lines:
        if length("\n".join([*sheets[-1], line])) > CONTENT_LIMIT:
            sheets.append([])
        sheets[-1].append(line)
    return sheets


def _cards(reader: Reader, view: View) -> Iterator[str]:
    if view.discards:
        played = reader.series(map(reader.number, sorted(view.discards)))
        yield reader.text("Dwarf cards played since the last shuffle: {cards}.", cards=played)
    else:
        yield reader.text("No Dwarf card has been played since the last shuffle.")
    if view.hand:
        yield terms.own_cards(reader, view)


def _legs(reader: Reader, view: View) -> Iterator[str]:
    for number, leg in enumerate(view.edition.legs):
        line = reader.plural(
            "**Leg {leg}** has {n} space, and then {adventure} for {jewels}💎.",
            "**Leg {leg}** has {n} spaces, and then {adventure} for {jewels}💎.",
            len(leg.spaces),
            leg=number + 1,
            adventure=escape(reader.printed(leg.adventure)),
            jewels=sum(card.jewels for card in leg.cards),
        )
        yield f"{line} {reader.text('Bilbo is here.')}" if number == view.leg_number else line


def _leg(reader: Reader, view: View, number: int) -> Iterator[str]:
    leg, is_current = view.edition.legs[number], number == view.leg_number
    is_past = number < view.leg_number
    walked = view.position if is_current else len(leg.spaces) * is_past
    is_bid_for = is_current and view.phase is Phase.BID and isinstance(view.event_card, TravelCard)
    bid_for = range(walked, walked + len(view.coming_spaces) * is_bid_for)
    yield "### " + reader.text(
        "Leg {leg}: {title}", leg=number + 1, title=escape(reader.printed(leg.name))
    )
    for place, space in enumerate(leg.spaces):
        line = Phrase("{space}. {gain}")
        if place < walked:
            line = Phrase("{space}. ~~{gain}~~ (walked)")
        elif place in bid_for:
            # Translators: {sign} is the space's place in the bid, such as ①.
            sign = terms.NUMBERS[place - walked]
            # Translators: {space} is a number, and {sign} is such as ①.
            line = Phrase("{space}. **{gain}** ({sign} in this bid)", sign=sign)
        yield reader.text(line, space=place + 1, gain=terms.effect(reader, space))
    yield f"### {escape(reader.printed(leg.adventure))}"
    if leg.provisions:
        yield reader.text("Everyone gets +{provisions}🍞 on arriving.", provisions=leg.provisions)
    has_arrived = is_current and view.phase is not Phase.BID
    for place, card in enumerate(leg.cards):
        line = Phrase("{card} needs {symbols} and pays {jewels}💎.")
        if is_past or (has_arrived and place not in (*view.cards_left, view.card)):
            line = Phrase("~~{card}~~ is gone.")
        needs = terms.symbols(reader, card.needs)
        yield "- " + reader.text(
            line, card=escape(reader.printed(card.name)), symbols=needs, jewels=card.jewels
        )


def _tracks(reader: Reader, view: View) -> Iterator[str]:
    tracks = view.edition.tracks
    yield reader.text("The tracks run from 0 to {top}. Each gives, in all:", top=tracks.top)
    totals = [tracks.symbols((at, at, at)) for at in range(tracks.top + 1)]
    for track in range(len(TRACKS)):
        steps = _rises(reader, [total[track] for total in totals], (SHIELD, "🎲", AXE)[track])
        line = reader.text(_TRACK_LINES[track], list=steps)
        if view.seat is not None:
            at = view.dwarves[view.seat].markers[track]
            # Translators: on a track.
            line += " " + reader.text("You are at {at}.", at=at)
        yield f"- {line}"
    if "points" in view.variants:
        steps = _rises(reader, [*tracks.points], JEWEL)
        yield "- " + reader.text("At the end, your lowest track pays {list}.", list=steps)


def _rises(reader: Reader, totals: list[int], sign: str) -> str:
    """Only the steps at which the total changes."""
    steps = [
        # Translators: what a track gives from one of its steps upwards.
        reader.text("{gift} at {at}", gift=f"{total}{sign}", at=at)
        for at, (before, total) in enumerate(zip([0, *totals], totals, strict=False))
        if total != before
    ]
    return reader.series(steps) or reader.text(terms.NOTHING)
