import pytest

from engine.registry import GAMES


@pytest.fixture(params=GAMES)
def game(request):
    return request.param
