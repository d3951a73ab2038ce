from tests.club import components, labels, links, text_of, whispered
from tests.cogs.test_history import browse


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


async def test_a_rematch_shows_the_score_of_the_series(club):
    async def again(*others):
        for member in (club.ann, *others):
            await member.click(club.results()[-1], label="Rematch")
        lobby = text_of(club.board())
        await club.press(club.ann, "Start")
        return lobby

    await club.begin("hobbiton")
    await club.confirm(club.ann, "leave", "Resign")
    assert "series" not in text_of(club.results()[-1])

    assert "Wins in this series: **Ben**\u00a01, **Ann**\u00a00." in await again(club.ben)
    await club.confirm(club.ann, "leave", "Resign")
    assert "Wins in this series: **Ben**\u00a02, **Ann**\u00a00." in text_of(club.results()[-1])

    # The first game is voided afterwards, and the next lobby knows it.
    first, boss = club.sql("SELECT id FROM tables ORDER BY rowid")[0][0], club.manager()
    page = await browse(club, boss)
    await boss.select(page, [first], custom_id=components(page)[0].custom_id)
    await club.press_private(boss, "Void")
    await boss.click(club.private(boss)[-1], label=labels(club.private(boss)[-1])[0])
    assert "Wins in this series: **Ben**\u00a01, **Ann**\u00a00." in await again(club.ben)
    await club.confirm(club.ben, "leave", "Resign")

    assert "series" not in await again(club.cat)


async def test_a_game_that_is_voided_during_its_rematch_leaves_the_series(club):
    await club.begin("hobbiton")
    first = (await club.match()).table.id
    for _ in range(2):
        await club.confirm(club.ann, "leave", "Resign")
        for member in (club.ann, club.ben):
            await member.click(club.results()[-1], label="Rematch")
        await club.press(club.ann, "Start")

    page = await browse(club, boss := club.manager())
    await boss.select(page, [first], custom_id=components(page)[0].custom_id)
    await club.press_private(boss, "Void")
    await boss.click(club.private(boss)[-1], label=labels(club.private(boss)[-1])[0])
    await club.confirm(club.ann, "leave", "Resign")
    assert "Wins in this series: **Ben**\u00a02, **Ann**\u00a00." in text_of(club.results()[-1])
