import pytest

from engine.games.registry import GAMES


@pytest.fixture(params=GAMES)
def game(request):
    return request.param
