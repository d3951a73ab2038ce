"""Why Hobbiton's AI advises a move."""

from bot.screens.hobbiton.tokens import TOKEN_NAMES
from bot.screens.reader import Phrase, Reader
from engine.games.hobbiton.motives import Code, Drawback, Motive
from engine.games.hobbiton.parts import HOLES, Face

# Translators: a hint's reason. "It" and "there" are the hole that the hint has just named.
_SENTENCES: dict[Code, Phrase] = {
    "fetch_first": Phrase("You have the best chance of getting there first."),
    "richest_rival": Phrase("No rival has more Dwarves."),
    "nothing_to_gain": Phrase("There is nothing to gain."),
    "any_shape": Phrase(
        "From what you have seen, no shape gives you a better lead than another, so any will do."
    ),
    "brings_dwarf_near": Phrase(
        "No other fold gives you a better chance, on your next turn, of reaching a Dwarf that you "
        "have seen, such as the one at {hole}."
    ),
    "keeps_dwarf_away": Phrase(
        "No other fold makes it harder for a rival to reach a Dwarf that you have seen, such as "
        "the one at {hole}."
    ),
    "best_for_you": Phrase(
        "No other fold gives you a better chance of reaching a Dwarf on your next turn."
    ),
    "worst_for_rivals": Phrase(
        "No other fold makes it harder for a rival to reach a Dwarf before your next turn."
    ),
    "best_on_balance": Phrase(
        "It strikes the best balance between bringing Dwarves within your reach and keeping them "
        "from your rivals."
    ),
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
# Translators: it follows a hint's reason, and says why the hint passes over a pair.
_DRAWBACKS: dict[Drawback, Phrase] = {
    "only_tokens": Phrase(
        "The pair at {first} and {second} promises less: it wins no Dwarf, and other tokens only "
        "break ties."
    ),
    "only_lures": Phrase(
        "The Food at {first} and {second} promises less: a rival would put a Dwarf back, and might "
        "fetch him again."
    ),
    "one_summons": Phrase(
        "The Runes at {first} and {second} promise less: they give one try for a Dwarf, with a "
        "chance of {percent}, and this move may bring more."
    ),
    "one_theft": Phrase(
        "The pair at {first} and {second} would steal one Dwarf, but this move may bring more."
    ),
    "worse_placed": Phrase(
        "The pair at {first} and {second} would leave you less likely to reach a Dwarf that you "
        "have seen on your next turn."
    ),
    "hopes_for_bilbo": Phrase(
        "The Hobbit at {second} makes a sure pair, but this may be Bilbo, who also steals a Dwarf."
    ),
    "as_likely_a_pair": Phrase(
        "The token at {second} makes a sure pair, but a pair from this hole promises at least as "
        "much, given what may lie beneath."
    ),
}
# Translators: it fills {token} in "You have seen {token} there".
_SEEN: dict[Face, Phrase] = TOKEN_NAMES | {
    "dwarf": Phrase("a Dwarf"),
    "hobbit": Phrase("a Hobbit"),
    "rune": Phrase("a Rune"),
}


def explain_motive(reader: Reader, motive: Motive) -> str:
    reason = reader.text(
        _SENTENCES[motive.code],
        percent=reader.whole_percent(motive.chance),
        token=_SEEN[motive.face] if motive.face else "",
        hole="" if motive.hole is None else HOLES[motive.hole],
    )
    if motive.then is not None:
        # Translators: it comes between "Fold into the Line." and the reason for that fold.
        then = reader.text("Then go to {hole}.", hole=HOLES[motive.then])
        return f"{then} {reason}"
    if (pair := motive.passed) is None:
        return reason
    drawback = reader.text(
        _DRAWBACKS[pair.drawback],
        first=HOLES[pair.first],
        second=HOLES[pair.second],
        percent=reader.whole_percent(pair.chance),
    )
    return f"{reason} {drawback}"
