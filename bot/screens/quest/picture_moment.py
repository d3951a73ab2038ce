"""The band of the Quest's picture that shows what just happened."""

from collections.abc import Sequence

from bot.scenes import quest as shown
from bot.scenes.quest import Chip, Column
from bot.screens.markup import one_line, shorten
from bot.screens.quest import picture_parts as parts
from bot.screens.quest import terms
from bot.screens.reader import Phrase, Reader
from engine.games.game import Event
from engine.games.quest import events as ev
from engine.games.quest.parts import INITIATIVE, STRENGTH, TRACKS, AbilityCard, Tile
from engine.games.quest.view import Phase, View

_NAME = 14  # characters, so that a headline keeps room for its card


def moment(
    reader: Reader, view: View, events: Sequence[Event], players: Sequence[shown.Player]
) -> shown.Moment | None:
    """The latest bid or attempt, or else passes. It gives way to new dice: one throw shows."""
    if view.phase in (Phase.REROLL, Phase.PAY):
        return None
    for place in reversed(range(len(events))):
        match event := events[place]:
            case ev.BidsShown():
                return _reveal(reader, view, event, events[place + 1 :], players)
            case ev.Won() | ev.Failed():
                return _attempt(reader, view, event, events[place + 1 :], players[event.seat])
    return _passes(reader, view, events, players)


def _passes(
    reader: Reader, view: View, events: Sequence[Event], players: Sequence[shown.Player]
) -> shown.Passes | None:
    seats = dict.fromkeys(event.seat for event in events if isinstance(event, ev.Passed))
    if not seats:
        return None
    names = [shorten(players[seat].name, _NAME) for seat in seats]
    headline = Phrase("{names} passed", "{names} passed", n=len(names), names=names)
    outcome = Phrase("The card goes to the next player")
    lost = [event for event in events if isinstance(event, ev.CardLost)]
    steps = sum(not event.tried for event in lost)
    if lost:
        card = view.edition.legs[lost[-1].leg].cards[lost[-1].card]
        headline = Phrase("Nobody won {card}", card=one_line(reader.printed(card.name)))
        outcome = Phrase("That card is gone")
    if steps:
        outcome = Phrase("Smaug flew {n} step closer", "Smaug flew {n} steps closer", n=steps)
    figures = tuple(players[seat].figure for seat in seats)
    # Translators: a heading in the picture. "Last" is the most recent.
    label = reader.text("Last pass")
    return shown.Passes(label, reader.text(headline), figures, reader.text(outcome), bool(steps))


def _reveal(
    reader: Reader,
    view: View,
    bids: ev.BidsShown,
    after: Sequence[Event],
    players: Sequence[shown.Player],
) -> shown.Reveal:
    won: dict[int, shown.Space | shown.Prize] = {}
    headline = reader.text("What each card won, lowest first")
    for event in after:
        if isinstance(event, ev.Stepped) and event.space is not None:
            won[event.bid] = parts.space(reader, view.edition.legs[event.leg].spaces[event.space])
        elif isinstance(event, ev.AbilityWon):
            card = view.edition.legs[event.leg].events[event.card]
            assert isinstance(card, AbilityCard)
            won[event.bid] = parts.prize(reader, card)
            name = shorten(players[event.seat].name, _NAME)
            title = one_line(reader.printed(card.name))
            # Translators: {card} is an Ability, which the player's bid took.
            headline = reader.text("{name} won {card}", context="by a bid", name=name, card=title)
    # Translators: in place of a name, for the third card of a bid between two players.
    owners = [*((player.figure, player.name) for player in players), (None, reader.text("Deck"))]
    cards = (
        shown.Bid(number, figure, name, won.get(number))
        for number, (figure, name) in zip(bids.cards, owners, strict=False)
    )
    # Translators: a heading in the picture. "Last" is the most recent.
    return shown.Reveal(reader.text("Last bid"), headline, tuple(sorted(cards)))


def _attempt(
    reader: Reader,
    view: View,
    event: ev.Won | ev.Failed,
    after: Sequence[Event],
    player: shown.Player,
) -> shown.Attempt:
    card = view.edition.legs[event.leg].cards[event.card]
    changes = [gift.gains[event.seat].steps for gift in after if isinstance(gift, ev.Gifted)]
    if isinstance(event, ev.Won):
        # Translators: {card} is a danger or a task of an Adventure, which the player overcame.
        headline, used = Phrase("{name} won {card}", context="by an attempt"), _used(reader, event)
        # Translators: in the picture, the outcome of an attempt: the card was won.
        result = Column(reader.text("Won"), (Chip(f"+{card.jewels}", "jewel"),))
    else:
        tile = view.edition.tiles[event.tile]
        changes.insert(0, tile.steps)
        headline, used = Phrase("{name} failed at {card}"), None
        if event.gave_up:
            headline = Phrase("{name} gave up on {card}")
        result = Column(reader.text("Dragon tile"), _tile(reader, tile))
    shields, axes = (
        _symbols_before(view, event.seat, track, [steps[track] for steps in changes])
        for track in (INITIATIVE, STRENGTH)
    )
    needs = zip(parts.amounts(card.needs), parts.SYMBOL_ICONS, strict=True)
    return shown.Attempt(
        # Translators: a heading in the picture. "Last" is the most recent.
        label=reader.text("Last attempt"),
        headline=reader.text(
            headline, name=shorten(player.name, _NAME), card=one_line(reader.printed(card.name))
        ),
        figure=player.figure,
        # Translators: in the picture, above the symbols that a card asked for.
        needed=Column(reader.text("Needed"), tuple(Chip(str(n), icon) for n, icon in needs)),
        throw=parts.throw(reader, view, event.dice, shields, axes),
        used=used,
        result=result,
        is_won=isinstance(event, ev.Won),
    )


def _symbols_before(view: View, seat: int, track: int, changes: Sequence[int]) -> list[int]:
    """What a track gave before these changes. A marker stopped by an end leaves several answers."""
    tracks = view.edition.tracks
    printed, found = getattr(tracks, TRACKS[track]), []
    for start in range(tracks.top + 1):
        marker = start
        for change in changes:
            marker = min(tracks.top, max(0, marker + change))
        if marker == view.dwarves[seat].markers[track]:
            found.append(sum(printed[: start + 1]))
    return found or [sum(printed[: view.dwarves[seat].markers[track] + 1])]


def _used(reader: Reader, won: ev.Won) -> Column | None:
    chips = [Chip(str(won.provisions), "bread")] * bool(won.provisions)
    chips += [Chip("", "ring")] * won.ring
    chips += [Chip(str(len(won.abilities)), "ability")] * bool(won.abilities)
    # Translators: in the picture, above the provisions, Ring and Abilities that helped a roll.
    return Column(reader.text("Used"), tuple(chips)) if chips else None


def _tile(reader: Reader, tile: Tile) -> tuple[Chip, ...]:
    changes = zip((*tile.steps, tile.provisions), (*TRACKS, "bread"), strict=True)
    chips = [Chip(f"{n:+}".replace("-", shown.MINUS), icon, n < 0) for n, icon in changes if n]
    chips += [Chip(reader.text("Smaug flies"), "smaug", True)] * tile.smaug
    return tuple(chips) or (Chip(reader.text(terms.NOTHING)),)
