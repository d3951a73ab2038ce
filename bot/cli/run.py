"""`hobbit-bot run`."""

from bot.cli.common import fail


def run() -> None:
    """Run the bot on Discord, with settings from the environment or .env."""
    from bot.run import NEEDS_OPERATOR, CannotRunError, run_bot
    from bot.settings import SettingsError, load_settings

    try:
        run_bot(load_settings())
    except SettingsError as error:
        fail(error, NEEDS_OPERATOR)
    except CannotRunError as error:
        fail(error, error.exit_code)
