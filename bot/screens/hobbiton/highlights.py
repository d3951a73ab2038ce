"""What a finished game of Hobbiton is remembered for."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.screens.game import Cast
from bot.screens.hobbiton.tokens import EMOJI, tokens
from bot.screens.words import count, listed
from engine.games.game import Event
from engine.games.hobbiton import events as ev
from engine.games.hobbiton.parts import HOLES
from engine.games.hobbiton.view import View


def highlights(events: Sequence[Event], view: View, cast: Cast) -> Iterator[str]:
    kept = [event for event in events if isinstance(event, ev.Kept)]
    finds = [event for event in kept if event.kind == "dwarf"]
    run = max(finds, key=lambda find: len(find.holes), default=None)
    if run and len(run.holes) > 1:
        haul = tokens(len(run.holes), "dwarf")
        yield f"{EMOJI['dwarf']} Longest run: {cast.names[run.seat]} took {haul} in one turn."
    thefts = [(e.seat, e.victim) for e in events if isinstance(e, ev.Stole)]
    for thief, victim in thefts:
        if victim is not None:
            names = f"{cast.names[victim]} for {cast.names[thief]}"
            yield f"{EMOJI['bilbo']} Bilbo stole a Dwarf from {names}."
    if pairs := Counter(event.seat for event in kept if event.kind != "dwarf"):
        most = max(pairs.values())
        best = listed(cast.names[seat] for seat in sorted(pairs) if pairs[seat] == most)
        yield f"🧠 Most pairs: {best}, with {most}."
    if not view.missing and finds:
        turns = count(sum(isinstance(event, ev.Rolled) for event in events), "turn")
        who = "Thorin" if "thorin" in view.variants else "the last Dwarf"
        hole = HOLES[finds[-1].holes[-1]]
        yield f"🚪 {cast.names[finds[-1].seat]} found {who} at {hole}, after {turns}."
    if lured := Counter(event.victim for event in events if isinstance(event, ev.Accused)):
        ((seat, times),) = lured.most_common(1)
        yield f"{EMOJI['food']} Food lured {tokens(times, 'dwarf')} away from {cast.names[seat]}."
