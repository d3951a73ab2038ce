import pytest

from tests.bot.process import ending, python

OWN_TOKEN = "an-oddly-shaped-token"
BOT_TOKEN = ".".join(["M" * 26, "G" * 6, "x" * 38])
INTERACTION_TOKEN = "aW50ZXJhY3Rpb246" + "y" * 40


@pytest.fixture
def logged(tmp_path):
    async def run(code, level="DEBUG"):
        script = (
            "import logging; from bot.logs import set_up_logging\n"
            f"set_up_logging({level!r}, {OWN_TOKEN!r}); log = logging.getLogger('bot')\n{code}"
        )
        async with python(tmp_path, "-c", script) as process:
            return (await ending(process))[1]

    return run


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"Bot {OWN_TOKEN}!", "Bot <redacted>!"),
        (f"Bot {BOT_TOKEN}!", "Bot <redacted>!"),
        (f"token={INTERACTION_TOKEN} x", "token=<redacted> x"),
        ("/webhooks/12/abc/messages/3", "/webhooks/12/<redacted>/messages/3"),
        ("/interactions/12/abc/callback", "/interactions/12/<redacted>/callback"),
        ("Sam\nERROR forged \x1b[2J", "Sam\\nERROR forged \\x1b[2J"),
    ],
)
async def test_a_record_is_one_line_without_tokens(logged, text, shown):
    (line,) = (await logged(f"log.info('%s', {text!r})")).splitlines()
    assert line.endswith(f" INFO bot: {shown}")


async def test_a_crash_is_one_line_without_tokens_or_locals(logged):
    code = f"def f():\n hand = 6 * 1111\n raise OSError({OWN_TOKEN!r})\nf()"
    (line,) = (await logged(code)).splitlines()
    assert "Traceback" in line
    assert line.endswith("OSError: <redacted>")
    assert "6666" not in line


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        ("DEBUG", ["bot: d", "bot: i", "discord.http: i", "aiosqlite: i"]),
        ("WARNING", []),
    ],
)
async def test_libraries_that_log_secrets_stay_above_debug(logged, level, expected):
    code = (
        "for name in 'bot', 'discord.http', 'aiosqlite':\n"
        " logging.getLogger(name).debug('d'); logging.getLogger(name).info('i')"
    )
    lines = (await logged(code, level)).splitlines()
    assert [line.split(" ", 2)[2] for line in lines] == expected
