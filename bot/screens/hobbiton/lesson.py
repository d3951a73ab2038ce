"""Hobbiton's lesson: which idea the decision at hand calls for, given what the learner has seen."""

from collections.abc import Iterator, Sequence

from bot.screens.coach import Coach, Tip
from bot.screens.hobbiton.help import PAIRS
from bot.screens.hobbiton.tokens import A_TOKEN
from bot.screens.reader import Blank, Phrase
from engine.games.game import Event
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLE_INDEX, HOLES, Face
from engine.games.hobbiton.view import Phase, View

Known = dict[int, Face]  # the top tokens that have been seen, by hole

# Translators: in all of these, {hole} is a place on the board, such as B2.
_MOVES = {
    "move": Phrase(
        "Each hole hides tokens, and whoever finds most 🧔 Dwarves among them wins. The die is "
        "**rolled** for you, and you **move** that many steps, doubling back if you like: try "
        "**{hole}**."
    ),
    "remember": Phrase(
        "**Remember** the 🧔 Dwarf at **{hole}**? This roll reaches him, and a Dwarf on your first "
        "lift is yours."
    ),
    "too far": Phrase(
        "You have seen a Dwarf at {dwarf}, but this roll cannot end there. Keep him in mind, and "
        "try **{hole}**."
    ),
    "go for a pair": Phrase(
        "You have seen {token} at **{hole}**, and its match elsewhere. Go there to start a pair."
    ),
    "map": Phrase("The 🗺️ **Map** takes you to any hole. Try **{hole}**."),
    "below": Phrase(
        "Taking a green token uncovers a 🟫 beige one, which can be a Dwarf too. Try **{hole}**."
    ),
    "search": Phrase("Every new token is worth seeing, since it may be a Dwarf. Try **{hole}**."),
    "wait": Phrase("This roll reaches nothing new, so any blue hole will do, such as **{hole}**."),
}
_PAIRS: dict[Face, Phrase] = {
    "rune": Phrase(
        "You have seen another 🔮 Rune at **{hole}**. Lift it: a **pair** of Runes earns one more "
        "try for a Dwarf."
    ),
    "hobbit": Phrase(
        "You have seen another 👣 Hobbit at **{hole}**. Lift it: a **pair** of Hobbits earns a "
        "secret peek."
    ),
    "food": Phrase(
        "You have seen more 🍞 Food at **{hole}**. Lift it: a **pair** of Food makes a rival who "
        "has a Dwarf put one back."
    ),
}
_LIFT = Phrase(
    "That is no Dwarf, so you **lift** one more token, hoping for a pair. Any other will "
    "do, however far: try **{hole}**."
)
_GUESS = Phrase("No match for this token has turned up lately, so guess. Try **{hole}**.")
_SUMMON = Phrase(
    "A pair of 🔮 Runes lets you lift any token, and keep it if it is a Dwarf. Try **{hole}**."
)
_SUMMON_KNOWN = Phrase(
    "A pair of 🔮 Runes lets you lift any token, and keep it if it is a Dwarf. You have seen one "
    "at **{hole}**!"
)
_PEEK = Phrase(
    "A pair of 👣 Hobbits lets you look at a token in secret, though not take it. Try **{hole}**."
)
_HIDE = Phrase(
    "Your rival's pair of 🍞 Food makes you put a Dwarf back. You can win him again, so hide him "
    "near you, such as at **{hole}**."
)
_WATCH = Phrase("Watch your rival's turn too, since everyone sees each token that is lifted.")
_OUTCOMES = {
    "no_pair": Phrase("Two tokens that differ both go back face down, so remember them."),
    "second dwarf": Phrase("A Dwarf on your second lift goes back face down, so remember where."),
    "empty": Phrase("Stopping at an empty hole ends your turn."),
    "no_dwarf": Phrase("Runes win only a Dwarf, so that token went back."),
    "no_victim": Phrase("Your rival had no Dwarf to put back, but your pair helps to break a tie."),
    "lured": Phrase("Your pair of Food makes your rival put a Dwarf back."),
}


def tips(view: View, events: Sequence[Event]) -> list[Tip]:
    """What came of their last turn is explained once, and until they move again."""
    own = [e for e in events if isinstance(e, ev.AnyEvent) and e.seat == view.seat]
    own = [event for event in own if not isinstance(event, ev.Rolled)]
    *earlier, last = ["", *_outcomes(own)]
    explained = [Tip(last, _OUTCOMES[last])] if last and last not in earlier else []
    if view.decider != view.seat:
        return explained or [Tip("watch", _WATCH)]
    return [*explained, _decision(view, known_tops(events), own)]


def known_tops(events: Sequence[Event]) -> Known:
    """The events may begin in mid-game: it then knows less, but nothing false."""
    known: Known = {}
    for event in events:
        match event:
            case ev.Lifted() | ev.Peeked():
                known[event.hole] = event.face
            case ev.Hid():
                known[event.hole] = "dwarf"
            case ev.Kept():
                known = {hole: face for hole, face in known.items() if hole not in event.holes}
    return known


def _outcomes(own: Sequence[Event]) -> Iterator[str]:
    """For each event, its key in `_OUTCOMES`, or nothing."""
    for before, event in zip([None, *own], own, strict=False):
        match before, event:
            case ev.Lifted(face="dwarf"), ev.Missed(why="no_pair"):
                yield "second dwarf"
            case _, ev.Missed(why=why):
                yield why
            case _:
                yield "lured" if isinstance(event, ev.Accused) else ""


def _decision(view: View, known: Known, own: Sequence[Event]) -> Tip:
    offer = {HOLE_INDEX[move.partition(":")[2]]: move for move in view.offer}
    dwarves = [hole for hole in offer if known.get(hole) == "dwarf"]
    # Unseen tokens first, and of those the ones that have been uncovered.
    piles = view.piles
    hole = min(offer, key=lambda it: (not piles[it].height, it in known, piles[it].height))
    if view.phase is Phase.MOVE:
        idea, hole = _move(view, known, [*offer], hole) if own else ("move", hole)
        text = _MOVES[idea]
    elif view.phase is Phase.MATCH:
        face = known[view.lifted[0]]
        if matches := [it for it in offer if known.get(it) == face]:
            idea, text, hole = "pair", _PAIRS[face], matches[0]
        elif any(isinstance(event, ev.Lifted) and event.why == "match" for event in own):
            idea, text = "guess", _GUESS
        else:
            idea, text = "lift", _LIFT
    elif view.phase is Phase.SUMMON:
        idea, text, hole = "action", _SUMMON_KNOWN if dwarves else _SUMMON, [*dwarves, hole][0]
    elif view.phase is Phase.PEEK:
        idea, text = "action", _PEEK
    else:
        idea, text, hole = "hide", _HIDE, view.figures[view.decider] ^ 1  # next in its row
    far = [HOLES[it] for it, face in known.items() if face == "dwarf"]
    token: Blank = A_TOKEN[known[hole]] if hole in known else ""
    return Tip(idea, text, offer[hole], {"hole": HOLES[hole], "token": token, "dwarf": far[:1]})


def _move(view: View, known: Known, reach: Sequence[int], fresh: int) -> tuple[str, int]:
    """The key in `_MOVES`, and the hole to suggest. `fresh` is the best for seeing a new token."""
    faces = [*known.values()]
    if dwarves := [hole for hole in reach if known.get(hole) == "dwarf"]:
        return "remember", dwarves[0]
    is_new = fresh not in known and view.piles[fresh].height > 0
    has_pair = any(face != "dwarf" for face, _ in view.held[view.decider])
    pairs = [hole for hole in reach if hole in known and faces.count(known[hole]) > 1]
    if pairs and not (has_pair and is_new):
        return "go for a pair", pairs[0]
    if "dwarf" in faces:
        return "too far", fresh
    if view.die == "map":
        return "map", fresh
    if not is_new:
        return "wait", fresh
    return "below" if view.piles[fresh].colour == "beige" else "search", fresh


COACH = Coach(
    tips,
    Phrase(
        "A real game hides ten Dwarves, and no tip remembers for you. Each pair does "
        "something:\n{bonuses}",
        bonuses=PAIRS,
    ),
)
