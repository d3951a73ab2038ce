from tests.club import links, whispered


def seats(match):
    return sorted((seat.figure, seat.player, seat.ai, seat.level) for seat in match.table.seats)


async def test_a_rematch_has_the_same_options_and_seats_and_a_new_seed(club):
    await club.open("quest", people=2, ai=2, variants="points", pace="slow")
    await club.press_private(club.ann, "Seats")
    await club.choose_seat(club.ann, "Dori")
    await club.choose(club.ann, "ai", "hard")
    await club.choose(club.ann, "start", "challenge")
    await club.choose_seat(club.ann, "Ben")
    await club.choose(club.ann, "start", "first")
    await club.press(club.ann, "Start")
    before = await club.match()
    await club.confirm(club.ann, "leave", "Resign")

    await club.ben.click(*club.results(), label="Rematch")
    second = await club.ann.click(*club.results(), label="Rematch")
    doubled = await club.ben.click(*club.results(), label="Rematch")
    await club.press(club.ben, "Start")

    assert "you have joined it" in whispered(second)
    assert "you have a seat in it" in whispered(doubled)
    after = await club.match()
    assert after.table.options == before.table.options
    assert seats(after) == seats(before)
    assert after.table.seed_hash not in ("", before.table.seed_hash)


async def test_a_rematch_that_is_full_points_the_latecomer_to_it(club):
    await club.begin("hobbiton", people=1, ai=3)
    await club.confirm(club.ann, "end", "End the game")
    await club.ann.click(*club.results(), label="Rematch")

    assert "it is full" in whispered(await club.ben.click(*club.results(), label="Rematch"))
    (link,) = links(club.private(club.ben)[-1])
    assert link.endswith(str(club.board().id))
