import re
from functools import partial

import pytest
from msgspec.structs import replace

from bot.screens.reader import ENGLISH
from bot.screens.registry import SCREENS
from bot.screens.screen import Action
from bot.screens.table.seats import seat_names
from engine.games.hobbiton.view import Phase as HobbitonPhase
from engine.games.quest.view import Phase as QuestPhase
from engine.games.registry import GAMES
from engine.model import play
from tests.club import controls, labels, whispered

DECISIONS = [
    (game, phase.value)
    for game, phases in (("hobbiton", HobbitonPhase), ("quest", QuestPhase))
    for phase in phases
    if phase != "over"
]
HINT = re.compile(r"💡 \*\*(?P<move>.+)\.\*\* [A-Z][^\\\n.]{15,100}\.")


def ann_decides(phase, club, match):
    return match.state.phase == phase and match.seat_of(club.ann.id) in match.table.waiting


@pytest.mark.parametrize(("game", "phase"), DECISIONS)
async def test_a_hint_privately_names_a_legal_move_and_gives_one_sentence(club, game, phase):
    await club.begin(game, people=1, ai=2, variants=[v.id for v in GAMES[game].variants])
    await club.skip(partial(ann_decides, phase, club))
    match = await club.match()
    seen = match.view_for(club.ann.id, 0, 0)
    legal = match.rules.moves(match.state, seen.seat)

    hint = whispered(await club.press(club.ann, "Hint"))

    assert HINT.fullmatch(hint), hint
    names = [
        SCREENS[game].name_move(ENGLISH, seen.view, seat_names(ENGLISH, seen), move)
        for move in legal
    ]
    assert HINT.fullmatch(hint)["move"] in names
    assert (await club.match()).state == match.state


@pytest.mark.parametrize("game", GAMES)
async def test_there_is_no_hint_with_two_people(club, game):
    await club.begin(game, people=2, ai=1)
    board, (player, *_) = club.board(), await club.awaited()
    (more,) = controls(board, Action.MORE)
    hint = more.custom_id.replace(Action.MORE, Action.HINT)

    assert "Hint" not in labels(board)
    assert "only for games with one" in whispered(await club.forge(player, board, hint))


@pytest.mark.parametrize("game", GAMES)
async def test_a_bystander_gets_no_hint(club, game):
    await club.begin(game, people=1, ai=1)

    assert "nothing for you to decide" in whispered(await club.press(club.ben, "Hint"))


def other_tokens(state):
    return replace(state, piles=state.piles[5:] + state.piles[:5])


def other_cards(state):
    cards = state.deck.cards
    hands = (state.hands[0], tuple(sorted(cards[:5])))
    deck = replace(state.deck, cards=cards[5:] + state.hands[1])
    return replace(state, hands=hands, deck=deck)


@pytest.mark.parametrize(("game", "rig"), [("hobbiton", other_tokens), ("quest", other_cards)])
async def test_hidden_things_do_not_change_a_hint(club, monkeypatch, game, rig):
    deal, hints, states = play.deal, set(), set()
    monkeypatch.setattr("engine.model.lobby.new_seed", lambda: "5eed" * 8)
    # Ann goes first, so that no AI has lifted anything.
    monkeypatch.setattr("engine.model.beginning.Chance", InJoiningOrder)

    def rigged_deal(times, match):
        deal(match)
        for _ in range(times):
            match.state = rig(match.state)

    for times in range(3):
        monkeypatch.setattr(play, "deal", partial(rigged_deal, times))
        thread = club.thread()
        await club.begin(game, people=1, ai=1, channel=thread)
        hints.add(whispered(await club.press(club.ann, "Hint", thread)))
        states.add((await club.match(thread)).state)

    assert len(states) == 3
    (hint,) = hints
    assert HINT.fullmatch(hint)


class InJoiningOrder:
    def __init__(self, seed):
        pass

    def shuffled(self, seats, purpose):
        return seats
