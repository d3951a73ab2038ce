from bot.screens.screen import Action
from tests.club import components, controls, in_phase, labels, links, text_of, whispered


def cards(panel):
    return tuple(int(c.label) for c in components(panel) if getattr(c, "label", "").isdigit())


async def hand_of(club, member, channel=None):
    match = await club.match(channel)
    return match.state.hands[match.seat_of(member.id)]


async def test_the_table_shows_who_has_bid_and_a_bid_can_be_changed_until_all_are_in(club):
    await club.begin("quest")
    first, second, *_ = hand = await hand_of(club, club.ann)
    (dm,) = club.dms(club.ann)
    assert cards(dm) == hand
    assert links(dm) == [club.board().jump_url]

    await club.ann.user.click(dm, label=str(first))
    board = text_of(club.board())
    assert "**Ann** has bid. Waiting for **Ben**." in board
    await club.ann.user.click(dm, label=str(second))
    assert f"You bid **{second}**" in text_of(club.dms(club.ann)[0])
    assert text_of(club.board()) == board

    await club.move(club.ben)
    hand = await hand_of(club, club.ann)
    assert first in hand
    assert second not in hand
    assert str(second) in text_of(club.board())
    assert [cards(message) for message in club.dms(club.ann)] == [hand]
    assert len(club.dms(club.ben)) == 1


async def test_the_hand_command_opens_a_private_panel_that_follows_the_game(club):
    await club.begin("quest")
    assert "Press a card" in whispered(await club.command(club.ann, "hand"))
    assert "no seat" in whispered(await club.command(club.cat, "hand"))
    old_hand = await hand_of(club, club.ann)

    await club.move(club.ann)
    await club.move(club.ben)

    assert cards(club.private(club.ann)[-1]) == await hand_of(club, club.ann) != old_hand


async def test_a_panel_left_for_20_minutes_still_takes_a_bid(club):
    await club.begin("quest", pace="relaxed")
    await club.press(club.ann, "My hand")
    panel = club.private(club.ann)[-1]
    await club.env.advance_time(20 * 60)
    await club.move(club.ben)

    await club.ann.click(panel, label=labels(panel)[0])

    assert (await club.match()).table.moves == 2
    assert club.private(club.ann)[-1].id == panel.id
    assert cards(club.private(club.ann)[-1]) == await hand_of(club, club.ann) != cards(panel)


async def test_a_panel_that_the_game_has_left_behind_is_redrawn_when_clicked(club):
    await club.begin("quest", pace="relaxed")
    await club.press(club.ann, "My hand")
    panel = club.private(club.ann)[-1]
    await club.env.advance_time(20 * 60)
    await club.move(club.ann)
    await club.move(club.ben)
    before = club.stored()

    assert "moved on" in whispered(await club.ann.click(panel, label=labels(panel)[0]))

    assert club.stored() == before
    (redrawn,) = (message for message in club.private(club.ann) if message.id == panel.id)
    assert cards(redrawn) == await hand_of(club, club.ann)


async def test_after_a_restart_in_mid_bid_the_old_buttons_work(club):
    await club.begin("quest", people=3)
    await club.move(club.ann)
    await club.press(club.cat, "My hand")
    board, (dm,), panel = club.board(), club.dms(club.ben), club.private(club.cat)[-1]

    await club.restart()
    await club.ben.user.click(dm, label=labels(dm)[0])
    assert "Waiting for **Cat**." in text_of(club.board())
    assert "You bid" in whispered(await club.ann.click(board, label="My hand"))
    await club.cat.click(panel, label=labels(panel)[0])

    assert (await club.match()).table.moves == 3
    assert [message.id for message in club.public()] == [board.id]
    for member in (club.ann, club.ben, club.cat):
        assert [cards(message) for message in club.dms(member)] == [await hand_of(club, member)]


async def test_one_person_at_two_tables_has_two_hands_that_never_mix(club):
    here, there = club.channel, club.guild.create_text_channel("more-games")
    await club.begin("quest", channel=here)
    await club.begin("quest", channel=there)
    hands = [await hand_of(club, club.ann, channel) for channel in (here, there)]
    assert [cards(dm) for dm in club.dms(club.ann)] == hands
    assert hands[0] != hands[1]

    await club.move(club.ann, there)
    await club.move(club.ben, there)

    assert (await club.match(here)).table.moves == 0
    hands[1] = await hand_of(club, club.ann, there)
    assert [cards(dm) for dm in club.dms(club.ann)] == hands

    first_dm, second_dm = club.dms(club.ann)
    made_up = controls(second_dm, Action.MOVE)[0]._replace(tag="old")
    assert "moved on" in whispered(await club.forge(club.ann.user, first_dm, made_up.custom_id))
    assert [cards(dm) for dm in club.dms(club.ann) if not dm.flags.ephemeral] == hands


async def test_the_picker_rerolls_the_dice_that_were_picked(club):
    await club.begin("quest")
    await club.skip(in_phase("reroll"))
    (roller,) = await club.awaited()
    waiter = club.ann if roller is club.ben else club.ben
    assert "not your turn" in whispered(await club.press(waiter, "Other choices"))
    await club.press(roller, "Other choices")
    board = club.private(roller)[-1]
    (picker,) = controls(board, Action.PICK)
    (select,) = (c for c in components(board) if c.custom_id == picker.custom_id)
    die, before = select.options[-1].value, club.stored()

    for values in ([], [die, die], ["9.9"], ["x"], [f"{face}.{face}" for face in range(5)]):
        assert "cannot" in whispered(await club.forge(roller, board, picker.custom_id, values))
    assert club.stored() == before

    face = (await club.match()).state.dice[-1]
    await roller.select(board, [die], custom_id=picker.custom_id)
    assert club.sql("SELECT move FROM moves ORDER BY number")[-1] == (f"reroll:{face}",)


async def test_the_road_opens_beside_the_panel_and_turns_its_own_pages(club):
    await club.begin("quest")
    await club.press(club.ann, "My hand")
    assert "**Leg 4** has" in whispered(await club.press_private(club.ann, "Road"))
    await club.press_private(club.ann, "Leg 2")

    *_, panel, road = club.private(club.ann)
    assert cards(panel) == await hand_of(club, club.ann)
    assert text_of(road).startswith("### Leg 2: ")
    assert "Your cards" not in whispered(await club.press(club.cat, "Road"))
    assert "Playing: " in whispered(await club.press(club.cat, "Position in words"))
