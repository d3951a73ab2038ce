import re

from msgspec.structs import replace

from bot.screens.quest.felt import felt
from engine.quest import events as ev
from engine.quest.game import QUEST
from engine.quest.parts import TRACKS
from tests.bot.screens import random_game, rules_for
from tests.bot.screens.quest.examples import CAST, DWARF, FACE, on_the_road


def test_a_loss_that_may_have_met_the_bottom_of_its_track_is_not_told_as_printed():
    view = on_the_road(dwarves=(replace(DWARF, markers=(1, 1, 0)), DWARF))
    twice = [ev.Failed(0, 0, 0, (), True, 1) for _ in range(2)]
    assert [line.partition("tile: ")[2] for line in FACE.story(twice, view, CAST)] == [
        "−2 Strength at most.",
        "Strength at 0.",
    ]


def test_a_step_on_a_track_that_is_told_plainly_is_what_the_marker_moved():
    checked = stopped = 0
    for seed in range(4):
        rules, history, moved = rules_for(QUEST, 3, seed=seed), [], {}
        dwarves = rules.view(rules.start().state, None).dwarves
        for state, events in random_game(rules, seed):
            view = rules.view(state, None)
            history += events
            # With no Gift among them, a move's events change each seat's markers at most once.
            if not any(isinstance(event, ev.Gifted) for event in events):
                for event in events:
                    if isinstance(event, ev.Failed | ev.Stepped):
                        pair = (view.dwarves[event.seat].markers, dwarves[event.seat].markers)
                        moved[id(event), event.seat] = [a - b for a, b in zip(*pair, strict=True)]
            dwarves = view.dwarves
        told = felt(history, view)
        for key, steps in moved.items():
            stopped += " at " in told[key]
            for step, track in re.findall(r"([+−]\d) (\w+)(?:,|$)", told[key]):
                assert int(step.replace("−", "-")) == steps[TRACKS.index(track.lower())]
                checked += 1
    assert checked > 100 > stopped > 0
