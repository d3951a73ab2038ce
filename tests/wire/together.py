"""Runs a module's tests at the same time, since they mostly wait."""

import asyncio
import inspect
from contextlib import nullcontext

import pytest

from tests.wire.house import open_house
from tests.wire.scene import Scene

AT_ONCE = 16


def together(case):
    """Mark an async test. It can be parametrized, but takes no fixtures.

    Its first argument is `scene`, a table of its own on a shared bot, or an empty `folder`.
    """

    def test(request, outcomes, **_):
        outcomes[request.node].result()

    first, *parameters = inspect.signature(case).parameters
    names = ("request", "outcomes", *parameters)
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    test.__signature__ = inspect.Signature([inspect.Parameter(name, kind) for name in names])
    test.case, test.shares_bot = case, first == "scene"
    return test


@pytest.fixture(scope="module")
def outcomes(request, tmp_path_factory):
    items = [
        item
        for item in request.session.items
        if item.module is request.module and hasattr(item.function, "case")
    ]
    return asyncio.run(_run_all(items, lambda: tmp_path_factory.mktemp("wire")))


async def _run_all(items, new_folder):
    room = asyncio.Semaphore(AT_ONCE)

    async def run(item):
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        async with room:
            test = item.function
            await test.case(Scene(bot) if test.shares_bot else new_folder(), **parameters)

    is_shared = any(item.function.shares_bot for item in items)
    async with open_house(new_folder()) if is_shared else nullcontext() as bot:
        tasks = {item: asyncio.create_task(run(item)) for item in items}
        await asyncio.wait(tasks.values())
    return tasks
