"""Hobbiton's events, told a line a turn.

A turn can go too many ways to have a message for each. So each event either starts a sentence,
which is whole without what follows, or goes on from the sentence so far, which it gets as a blank.
"""

from collections.abc import Iterator, Sequence

from bot.screens.hobbiton.forced import Forced
from bot.screens.hobbiton.lead import Haul, before, hauls, leaders
from bot.screens.hobbiton.tokens import A_TOKEN, AMOUNTS
from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.games.game import Event, visible
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLES
from engine.games.hobbiton.view import Phase, View

# Translators: {so_far} is a sentence such as "Ann lifts a Rune at B2".
_MISSES = {
    "empty": Phrase("{so_far}: the hole is empty"),
    "no_pair": Phrase("{so_far}: no pair"),
    "no_dwarf": Phrase("{so_far}: no Dwarf, so it goes back"),
    "greedy": Phrase("{so_far}: too greedy, so they all go back"),
    "too_early": Phrase("{so_far}: he must come last, so he goes back"),
    "no_victim": Phrase("{so_far}, but nobody else has a Dwarf to lose"),
}


def story(reader: Reader, events: Sequence[Event], view: View, names: SeatNames) -> list[str]:
    lines, after = [], hauls(view)
    # Not even a seat that may see a peek gets it here: a story can be posted anywhere.
    for turn in reversed(turns(visible(events, None))):
        earlier = before(after, turn)
        if told := tell(reader, turn, view, names):
            lines.append(" ".join([told, *_call_outs(reader, view, names, earlier, after)]))
        after = earlier
    return lines[::-1]


def news(reader: Reader, events: Sequence[Event], view: View, names: SeatNames) -> list[str]:
    """Someone in mid-turn has read the older lines, and the picture still shows their tokens."""
    lines, turn = story(reader, events, view, names), turns(events)[-1]
    has_chosen = len(turn) > 1 and not isinstance(turn[1], Forced)
    is_mid_turn = has_chosen and view.phase is not Phase.OVER
    return lines[-2:] if is_mid_turn and view.active not in names.played_by_ai else lines


def _call_outs(
    reader: Reader, view: View, names: SeatNames, earlier: list[Haul], after: list[Haul]
) -> Iterator[str]:
    """What a turn changed in the race."""
    was_left, left = (
        view.edition.dwarves - sum(haul.dwarves for haul in won) for won in (earlier, after)
    )
    if not left:
        yield reader.text("That was the last Dwarf!")
        return
    ahead = leaders(after)
    if len(ahead) == 1 and ahead != leaders(earlier):
        line = Phrase("⭐ {name} takes the lead!")
        if sum(haul.dwarves == after[ahead[0]].dwarves for haul in after) > 1:
            line = Phrase("⭐ {name} leads, with more pairs!")
        yield reader.text(line, name=names.bold[ahead[0]])
    if left == 1 != was_left:
        yield reader.text("One Dwarf is left!")


def turns(events: Sequence[Event]) -> list[list[Event]]:
    split: list[list[Event]] = [[]]
    for event in events:
        if isinstance(event, ev.Rolled):
            split.append([])
        split[-1].append(event)
    return split


def tell(reader: Reader, turn: list[Event], view: View, names: SeatNames) -> str:
    """All but the roll. The story may begin in mid-turn, so any event can open the line."""
    sentences: list[str] = []
    for last, event, following in zip([None, *turn], turn, [*turn[1:], None], strict=False):
        if not isinstance(event, ev.AnyEvent):
            continue
        name = names.bold[event.seat]
        if isinstance(event, ev.Missed) and event.why == "no_victim" and len(view.held) == 1:
            continue
        if isinstance(last, Forced):
            sentences.append(reader.text(_only_choice(reader, event, view, names), name=name))
        elif isinstance(event, ev.Moved) and isinstance(following, ev.Lifted):
            continue  # the lift names the hole
        elif isinstance(event, ev.Lifted) and _was_led_there(turn, event):
            lifts = Phrase("{so_far}, and lifts {token}", token=A_TOKEN[event.face])
            sentences.append(reader.text(lifts, so_far=sentences.pop()))
        elif isinstance(event, ev.Lifted) and event.why == "search" and sentences:
            lifts = Phrase("{so_far}, and lifts {token} at {hole}", hole=HOLES[event.hole])
            sentences.append(reader.text(lifts, token=A_TOKEN[event.face], so_far=sentences.pop()))
        elif sentence := _new_sentence(reader, event, view, names, is_first=not sentences):
            sentences.append(reader.text(sentence, name=name))
        elif sequel := _sequel(event, last):
            so_far = sentences.pop() if sentences else name
            sentences.append(reader.text(sequel, so_far=so_far, name=name))
    return " ".join(f"{sentence}." for sentence in sentences)


def _was_led_there(turn: list[Event], lift: ev.Lifted) -> bool:
    place = turn.index(lift)
    return lift.why == "search" and place >= 2 and isinstance(turn[place - 2], Forced)


def _only_choice(reader: Reader, event: Event, view: View, names: SeatNames) -> Phrase:
    # Translators: a sentence without its full stop, since another message may go on from it.
    match event:
        case ev.Folded():
            shape = escape(reader.printed(view.edition.shapes[event.shape].name))
            return Phrase("{name} can only fold the board into the {shape}", shape=shape)
        case ev.Moved():
            return Phrase("{name} can only go to {hole}", hole=HOLES[event.hole])
        case ev.Lifted():
            return Phrase(
                "{name} can only lift {hole}, which holds {token}",
                hole=HOLES[event.hole],
                token=A_TOKEN[event.face],
            )
        case ev.Looked():
            return Phrase("{name} can only peek at {hole}", hole=HOLES[event.hole])
    assert isinstance(event, ev.Accused)
    return Phrase("The Food can only lure a Dwarf from {victim}", victim=names.bold[event.victim])


def _new_sentence(
    reader: Reader, event: Event, view: View, names: SeatNames, *, is_first: bool
) -> Phrase | None:
    # Translators: a sentence without its full stop, since another message may go on from it.
    match event:
        case ev.Folded():
            shape = escape(reader.printed(view.edition.shapes[event.shape].name))
            return Phrase("{name} folds the board into the {shape}", shape=shape)
        case ev.Moved():
            return Phrase("{name} goes to {hole}", hole=HOLES[event.hole])
        case ev.Lifted() if is_first:
            return Phrase(
                "{name} lifts {token} at {hole}", token=A_TOKEN[event.face], hole=HOLES[event.hole]
            )
        case ev.Looked() if is_first:
            return Phrase("{name} peeks at {hole} in secret", hole=HOLES[event.hole])
        case ev.Kept(holes=(hole,)) if is_first:
            return Phrase("{name} keeps the Dwarf from {hole}", hole=HOLES[hole])
        case ev.Kept() if is_first:
            tokens = reader.text(AMOUNTS[event.kind], n=len(event.holes))
            holes = [HOLES[hole] for hole in event.holes]
            return Phrase("{name} keeps {tokens} from {holes}", tokens=tokens, holes=holes)
        case ev.Lifted(why="summon"):
            return Phrase(
                "The Runes turn up {token} at {hole}",
                token=A_TOKEN[event.face],
                hole=HOLES[event.hole],
            )
        case ev.Accused():
            return Phrase("The Food lures a Dwarf from {victim}", victim=names.bold[event.victim])
        case ev.Hid():
            return Phrase("{name} hides the Dwarf at {hole}", hole=HOLES[event.hole])
        case ev.Stole(victim=int(victim)):
            return Phrase(
                "Bilbo steals a Dwarf from {victim} for {name}", victim=names.bold[victim]
            )
        case ev.Stole():
            return Phrase("{name} lets Bilbo steal nothing")
    return None


def _sequel(event: Event, last: Event | None) -> Phrase | None:
    # Translators: {so_far} is a sentence such as "Ann lifts a Rune at B2".
    match event, last:
        case ev.Lifted() as lift, _:
            return Phrase(
                "{so_far}, then {token} at {hole}", token=A_TOKEN[lift.face], hole=HOLES[lift.hole]
            )
        case ev.Kept(), ev.Lifted(why="summon"):
            return Phrase("{so_far} for {name}")
        case ev.Kept(kind="dwarf", holes=holes), _:
            return Phrase("{so_far} and keeps him", "{so_far} and keeps {n} Dwarves", n=len(holes))
        case ev.Kept(), _:
            return Phrase("{so_far}: a pair")
        case ev.Missed(why="too_early"), ev.Lifted(why="greed"):
            return Phrase("{so_far}: he must come last, so they all go back")
        case ev.Missed(why=why), _:
            return _MISSES[why]
        case ev.Looked(hole=hole), _:
            return Phrase("{so_far}, which earns a peek at {hole}", hole=HOLES[hole])
    return None
