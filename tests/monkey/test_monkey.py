"""The short monkey run. `make soak` has the long one."""

from tests.monkey.run import not_covered, open_monkey, roam

SEED = 1
# The run goes on until it has met everything, so no seed has to be a lucky one.
MOST_STEPS = 4000


async def test_people_who_use_everything_at_random_break_nothing(tmp_path):
    async with open_monkey(tmp_path / "hobbit.db", SEED) as hands:
        await roam(hands, MOST_STEPS, until=lambda: not not_covered(hands))
        missing = not_covered(hands)
        assert not missing, f"the monkey never met {', '.join(missing)}"
