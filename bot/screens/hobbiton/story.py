"""Hobbiton's events, told a line a turn.

A turn can go too many ways to have a message for each. So each event either starts a sentence,
which is whole without what follows, or goes on from the sentence so far, which it gets as a blank.
"""

from collections.abc import Sequence
from typing import Any

from bot.screens.hobbiton.tokens import A_TOKEN, AMOUNTS, roll_name
from bot.screens.markup import escape
from bot.screens.names import SeatNames
from bot.screens.reader import Phrase, Reader
from engine.games.game import Event, visible
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLES
from engine.games.hobbiton.view import View

# Translators: a sentence without its full stop, since another message may go on from it.
_OPENINGS = {
    "roll": Phrase("{name} rolls {roll}"),
    "roll fold": Phrase("{name} rolls {roll} and folds the board into the {shape}"),
    "roll fold go": Phrase(
        "{name} rolls {roll}, folds the board into the {shape} and goes to {hole}"
    ),
    "roll fold go lift": Phrase(
        "{name} rolls {roll}, folds the board into the {shape}, goes to {hole} and lifts {token}"
    ),
    "roll go": Phrase("{name} rolls {roll} and goes to {hole}"),
    "roll go lift": Phrase("{name} rolls {roll}, goes to {hole} and lifts {token}"),
    "fold": Phrase("{name} folds the board into the {shape}"),
    "fold go": Phrase("{name} folds the board into the {shape} and goes to {hole}"),
    "fold go lift": Phrase(
        "{name} folds the board into the {shape}, goes to {hole} and lifts {token}"
    ),
    "go": Phrase("{name} goes to {hole}"),
    "go lift": Phrase("{name} goes to {hole} and lifts {token}"),
    "lift": Phrase("{name} lifts {token}"),
}
# Translators: {so_far} is a sentence such as "Ann goes to B2 and lifts a Rune".
_MISSES = {
    "empty": Phrase("{so_far}: the hole is empty"),
    "no_pair": Phrase("{so_far}: no pair"),
    "no_dwarf": Phrase("{so_far}: no Dwarf, so it goes back"),
    "greedy": Phrase("{so_far}: too greedy, so they all go back"),
    "too_early": Phrase("{so_far}: he must come last, so nothing is kept"),
    "no_victim": Phrase("{so_far}, but nobody else has a Dwarf to lose"),
}


def story(reader: Reader, events: Sequence[Event], view: View, names: SeatNames) -> list[str]:
    # Not even a seat that may see a peek gets it here: a story can be posted anywhere.
    public = turns(visible(events, None))
    # A roll that nothing has followed yet belongs to the decision.
    played = (turn for turn in public if any(not isinstance(e, ev.Rolled) for e in turn))
    return [tell(reader, turn, view, names) for turn in played]


def turns(events: Sequence[Event]) -> list[list[Event]]:
    split: list[list[Event]] = [[]]
    for event in events:
        if isinstance(event, ev.Rolled):
            split.append([])
        split[-1].append(event)
    return split


def tell(reader: Reader, turn: list[Event], view: View, names: SeatNames) -> str:
    """The story may begin in mid-turn, so any event can be the one that opens the line."""
    sentences, told = _opening(reader, turn, view, names)
    for event in turn[told:]:
        assert isinstance(event, ev.AnyEvent)
        if sentence := _new_sentence(reader, event, names, is_first=not sentences):
            sentences.append(reader.text(sentence, name=names.bold[event.seat]))
        elif sequel := _sequel(event):
            so_far = sentences.pop() if sentences else names.bold[event.seat]
            sentences.append(reader.text(sequel, so_far=so_far))
    return " ".join(f"{sentence}." for sentence in sentences)


def _opening(
    reader: Reader, turn: list[Event], view: View, names: SeatNames
) -> tuple[list[str], int]:
    """The sentence for the way to the first token, if any, and how many events it tells."""
    deeds: list[str] = []
    blanks: dict[str, Any] = {}
    for event in turn:
        match event:
            case ev.Rolled():
                deed, blanks["roll"] = "roll", roll_name(reader, event.die)
            case ev.Folded():
                deed, blanks["shape"] = "fold", escape(view.edition.shapes[event.shape].name)
            case ev.Moved():
                deed, blanks["hole"] = "go", HOLES[event.hole]
            case ev.Lifted(why="search"):
                deed, blanks["token"] = "lift", A_TOKEN[event.face]
            case _:
                break
        deeds.append(deed)
        blanks["name"] = names.bold[event.seat]
    return [reader.text(_OPENINGS[" ".join(deeds)], **blanks)] if deeds else [], len(deeds)


def _new_sentence(
    reader: Reader, event: Event, names: SeatNames, *, is_first: bool
) -> Phrase | None:
    # Translators: a sentence without its full stop, since another message may go on from it.
    match event:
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
            return Phrase(
                "The Food lures a Dwarf away from {victim}", victim=names.bold[event.victim]
            )
        case ev.Hid():
            return Phrase("{name} hides the Dwarf at {hole}", hole=HOLES[event.hole])
        case ev.Stole(victim=int(victim)):
            return Phrase(
                "Bilbo steals a Dwarf from {victim} for {name}", victim=names.bold[victim]
            )
        case ev.Stole():
            return Phrase("{name} lets Bilbo steal nothing")
    return None


def _sequel(event: Event) -> Phrase | None:
    # Translators: {so_far} is a sentence such as "Ann goes to B2 and lifts a Rune".
    match event:
        case ev.Lifted():
            return Phrase(
                "{so_far}, then {token} at {hole}",
                token=A_TOKEN[event.face],
                hole=HOLES[event.hole],
            )
        case ev.Kept(kind="dwarf"):
            return Phrase("{so_far}: one to keep", "{so_far}: {n} to keep", n=len(event.holes))
        case ev.Kept():
            return Phrase("{so_far}: a pair")
        case ev.Missed():
            return _MISSES[event.why]
        case ev.Looked():
            return Phrase("{so_far}, which earns a secret peek at {hole}", hole=HOLES[event.hole])
    return None
