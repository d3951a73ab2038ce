from bot.screens.screen import Action
from engine.games.hobbiton.parts import HOLE_INDEX
from tests.club import controls, in_phase, text_of, whispered


async def test_a_peek_is_private_and_can_be_reopened_until_its_owner_moves_again(club):
    await club.begin("hobbiton")
    await club.skip(in_phase("peek"))
    (owner,), board = await club.awaited(), club.board()
    control = controls(board, Action.MOVE)[0]
    hole = control.argument.removeprefix("peek:")
    face = (await club.match()).state.piles[HOLE_INDEX[hole]][-1].face
    secret = f"{face.title()} at **{hole}**"

    assert secret in whispered(await owner.click(board, custom_id=control.custom_id))

    (other,) = await club.awaited()
    assert other is not owner
    assert secret in whispered(await club.press(owner, "My peek"))
    assert secret in whispered(await club.command(owner, "hand"))
    await club.press(other, "My peek")
    assert not any("You saw" in text_of(m) for m in club.channel.history(viewer=other))

    await club.play(until=lambda match: match.state.active == match.seat_of(owner.id))
    assert secret in whispered(await club.press(owner, "My peek"))
    await club.move(owner)
    assert "Nothing is secret" in text_of(club.private(owner)[-1])
    assert "Nothing is secret" in whispered(await club.press(owner, "My peek"))


async def test_the_food_victim_chooses_the_hole_out_of_turn(club):
    await club.begin("hobbiton")
    await club.skip(in_phase("hide"))
    match, (victim,), board = await club.match(), await club.awaited(), club.board()
    finder = club.ann if victim is club.ben else club.ben
    assert match.state.active == match.seat_of(finder.id)
    control = controls(board, Action.MOVE)[0]
    hole = control.argument.removeprefix("hide:")

    assert "not your turn" in whispered(await finder.click(board, custom_id=control.custom_id))
    await victim.click(board, custom_id=control.custom_id)

    assert f"hides the Dwarf at {hole}" in text_of(club.board())
    assert (await club.match()).state.piles[HOLE_INDEX[hole]][-1].face == "dwarf"
