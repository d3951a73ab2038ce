"""Why Hobbiton's AI advises a move."""

from bot.screens.hobbiton.tokens import TOKEN_NAMES
from bot.screens.reader import Phrase, Reader
from engine.games.hobbiton.motives import Code, Motive
from engine.games.hobbiton.parts import HOLES, Face

# Translators: a hint's reason. "It" and "there" are the hole that the hint has just named.
_SENTENCES: dict[Code, Phrase] = {
    "fetch_first": Phrase("You have the best chance of getting there first."),
    "richest_rival": Phrase("No rival has more Dwarves."),
    "nothing_to_gain": Phrase("There is nothing to gain."),
    "any_shape": Phrase("Any shape will do, since the Map takes you to any hole."),
    "too_risky": Phrase("The best chance of another Dwarf is {percent}, too little for the risk."),
    "on_the_way": Phrase("It is on the way to {hole}, which promises more."),
    "all_empty": Phrase("Every hole in reach is empty."),
    "unseen": Phrase("You have not seen its token yet, so you will learn something."),
    "maybe_dwarf": Phrase(
        "You have not seen its token yet, and the chance of a Dwarf is {percent}."
    ),
    "maybe_pair": Phrase("You have not seen its token yet, and the chance of a pair is {percent}."),
    "all_seen": Phrase("You have seen every top token, so any hole will do."),
    "makes_pair": Phrase("You have seen {token} there, which makes the pair."),
    "gives_nothing_away": Phrase("You have seen {token} there, so lifting it gives nothing away."),
    "cannot_match": Phrase("It cannot match, but you will learn what it is."),
    "known_dwarf": Phrase("You have seen {token} there, and he is yours to take."),
    "no_dwarf_in_reach": Phrase("No hole on offer promises a Dwarf that you could keep."),
    "known_pair": Phrase("You have seen {token} there, and its pair at {hole}."),
    "half_a_pair": Phrase("You have seen {token} there, which gives you a try for its pair."),
}
# Translators: it fills {token} in "You have seen {token} there".
_SEEN: dict[Face, Phrase] = TOKEN_NAMES | {
    "dwarf": Phrase("a Dwarf"),
    "hobbit": Phrase("a Hobbit"),
    "rune": Phrase("a Rune"),
}


def explain_motive(reader: Reader, motive: Motive) -> str:
    return reader.text(
        _SENTENCES[motive.code],
        percent=reader.whole_percent(motive.chance),
        token=_SEEN[motive.face] if motive.face else "",
        hole="" if motive.hole is None else HOLES[motive.hole],
    )
