"""The real process erases people, and servers that it has left, with no step by the operator."""

from tests.cogs.privacy.traces import CROWD, EVERYWHERE, YES, backup_reading, on_disk, store_crowd
from tests.loopback import Party, Person
from tests.wire.house import open_house
from tests.wire.scene import Scene, until
from tests.wire.together import together


async def forget(person, channel):
    await person.command(channel, "privacy").answered()
    page = person.private(channel)[-1]
    person.click(page, EVERYWHERE)
    await until(lambda: YES in page.labels)
    person.click(page, YES)
    await until(lambda: "You are forgotten" in page.text)


@together
async def test_the_forgotten_leave_the_files_after_a_backup_and_after_a_kill(folder):
    async with open_house(folder, {"engine.services.scrubber.DELAY": 0.3}) as bot:
        scene = Scene(bot)
        await scene.begin()
        crowd = [Person(bot.discord, name) for name in CROWD]
        moved = store_crowd(bot.database, bot.discord.guild.id, [it.id for it in crowd])
        first, second = (crowd[number] for number in moved[:2])

        def left_of(person):
            return on_disk(bot.database, person.id, person.name)

        with backup_reading(bot.database):
            await forget(first, scene.channel)
            await scene.move()
            assert left_of(first)
        await until(lambda: not left_of(first))

        with backup_reading(bot.database):
            await forget(second, scene.channel)
            await bot.kill()
        assert left_of(second)
        await bot.start()
        await until(lambda: not left_of(second))

        await scene.move()
        assert len(bot.sql("SELECT user FROM preferences")) == len(CROWD) - 2
        assert bot.sql("PRAGMA integrity_check") == [("ok",)]


@together
async def test_a_server_left_between_two_gateway_sessions_is_deleted(folder):
    async with open_house(folder, {"engine.services.retention.DAY": 0.1}) as bot:
        discord, scene = bot.discord, Scene(bot)
        await scene.begin()
        guild = discord.add_guild()
        people = [Person(discord, name, guild) for name in ("Lobelia", "Otho Sackville")]
        await Party(discord.channel(guild), people).begin("quest")
        traces = [trace for person in people for trace in (person.id, person.name)]
        assert on_disk(bot.database, *traces) == traces

        await discord.gateway.invalidate()
        del discord.guilds[guild.id]  # no event says so, and the next session does not list it

        await until(lambda: not on_disk(bot.database, *traces))
        await until(lambda: discord.gateway.identifies == 2)
        await scene.move()
