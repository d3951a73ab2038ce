from tests.wire.together import outcomes  # noqa: F401
