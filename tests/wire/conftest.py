import pytest

pytest.register_assert_rewrite("tests.wire.house", "tests.wire.scene")

from tests.wire.together import outcomes  # noqa: E402, F401
