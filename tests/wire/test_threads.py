"""Games in threads: Discord makes them slowly, archives them, and hides private ones."""

from tests.loopback import Person
from tests.loopback.things import BOT_ID, PRIVATE_THREAD
from tests.wire.house import open_house
from tests.wire.scene import Scene, until
from tests.wire.together import together

WEEK = 7 * 24 * 60  # minutes


async def ask_for_a_thread(scene, name):
    person = Person(scene.discord, name)
    offer = person.command(scene.channel, "start")
    await offer.answered()
    return person.click(offer.replies[0], "Start in a new thread")


def threads_of(scene):
    return [it for it in scene.discord.channels.values() if it.parent is scene.channel]


@together
async def test_one_thread_can_follow_another_at_once(scene):
    await scene.begin()
    for name in ("Cat", "Dan", "Eve"):
        assert "Your lobby is open" in await (await ask_for_a_thread(scene, name)).answered()
    assert [bool(thread.board) for thread in threads_of(scene)] == [True] * 3


@together
async def test_the_last_thread_allowed_opens_at_once_and_the_next_when_it_may(folder):
    async with open_house(folder, {"bot.discord_api.threads.PATIENCE": 0.2}) as bot:
        scene, limits = Scene(bot), bot.discord.limits
        await scene.begin()
        limits.thread_rate, limits.thread_window = 1, 600
        assert "Your lobby is open" in await (await ask_for_a_thread(scene, "Cat")).answered()
        assert "as soon as it allows" in await (await ask_for_a_thread(scene, "Dan")).answered()

        scene, limits.thread_window = Scene(bot), 1
        await scene.begin()
        clicks = [await ask_for_a_thread(scene, name) for name in ("Cat", "Dan")]
        await until(lambda: all("Your lobby is open" in click.said for click in clicks))
        assert [bool(thread.board) for thread in threads_of(scene)] == [True] * 2
        assert not bot.discord.limited


@together
async def test_a_thread_lasts_a_week_and_holds_everyone_who_sits_down_in_it(scene):
    await scene.begin()
    click = await ask_for_a_thread(scene, "Cat")
    await click.answered()
    (thread,) = threads_of(scene)
    scene.ann.click(thread.board, "Join")
    await until(lambda: thread.members == {click.person.id, scene.ann.id})
    assert thread.archives_after == WEEK


@together
async def test_in_a_private_thread_the_advice_is_to_mention_the_bot(scene):
    thread = scene.discord.channel(parent=scene.channel)
    thread.type = PRIVATE_THREAD
    scene.discord.gateway.dispatch("THREAD_DELETE", thread.json())  # the bot has not heard of it
    assert f"Mention <@{BOT_ID}>" in await scene.ann.command(thread, "start").answered()
    thread.members.add(BOT_ID)
    assert "Your lobby is open" in await scene.ann.command(thread, "start").answered()


@together
async def test_namesakes_who_ask_at_once_get_a_thread_each(scene):
    await scene.begin()
    people = [Person(scene.discord, "Robin") for _ in range(2)]
    offers = [person.command(scene.channel, "start") for person in people]
    for offer in offers:
        await offer.answered()
    clicks = [it.person.click(it.replies[0], "Start in a new thread") for it in offers]
    for click in clicks:
        assert "Your lobby is open" in await click.answered()
    assert [bool(thread.board) for thread in threads_of(scene)] == [True] * 2
