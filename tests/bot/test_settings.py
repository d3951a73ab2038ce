import os
from pathlib import Path
from unittest.mock import Mock

import pytest
from dotenv import dotenv_values

from bot.settings import FIELDS, Settings, SettingsError, env_file_exposure, load_settings

CHECKOUT = Path(__file__).parents[2]
TOKEN = "made.up-token_1"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("HOBBIT_", "DISCORD_")):
            monkeypatch.delenv(name)
    return tmp_path / ".env"


def refusal():
    with pytest.raises(SettingsError) as caught:
        load_settings()
    assert TOKEN not in str(caught.value)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_nothing_has_to_be_set():
    settings = load_settings()
    assert (settings.token, settings.database, settings.workers) == (None, Path("hobbit.db"), 1)
    assert (settings.pictures, settings.log_level) == (True, "INFO")


def test_every_variable_reaches_its_field(env_file):
    env_file.write_text(
        f"DISCORD_TOKEN={TOKEN}\nHOBBIT_DATABASE=~/games.db\nHOBBIT_WORKERS=0\n"
        "HOBBIT_DISCORD_URL=http://127.0.0.1:8080/\nHOBBIT_EDITIONS=~/house\n"
        "HOBBIT_PICTURES=off\nHOBBIT_LOG_LEVEL=debug\nANOTHER_PROGRAM=1\n"
        "HOBBIT_PRIVACY_URL=https://example.org/privacy/\nHOBBIT_MOVE_TO_APPLICATION=42\n"
    )
    settings = load_settings()
    assert settings.model_dump(exclude={"token"}) == {
        "database": Path.home() / "games.db",
        "workers": 0,
        "move_to_application": 42,
        "discord_url": "http://127.0.0.1:8080",
        "editions": Path.home() / "house",
        "privacy_url": "https://example.org/privacy/",
        "pictures": False,
        "log_level": "DEBUG",
    }
    assert TOKEN not in repr(settings)


def test_the_environment_overrides_the_file_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text("HOBBIT_WORKERS=2\nHOBBIT_DATABASE=file.db\nHOBBIT_PICTURES=\n")
    monkeypatch.setenv("HOBBIT_WORKERS", "3")
    monkeypatch.setenv("HOBBIT_DATABASE", " ")
    assert load_settings() == Settings(workers=3, database="file.db")


def test_settings_made_in_code_ignore_the_environment(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("HOBBIT_PICTURES", "false")
    assert (Settings().token, Settings().pictures) == (None, True)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffDISCORD_TOKEN={}",
        "# mine\r\n\r\nDISCORD_TOKEN={}\r\n",
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN=' {} '",
        "  DISCORD_TOKEN = {}  # secret",
        "export DISCORD_TOKEN={}",
        "discord_token={}",
        "DISCORD_TOKEN=Bot {}",
        "DISCORD_TOKEN={}\u00a0",
    ],
)
def test_the_token_is_read_however_it_was_pasted(env_file, text):
    env_file.write_bytes(text.format(TOKEN).encode())
    assert load_settings().token.get_secret_value() == TOKEN


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_from_powershell_is_read(env_file, encoding):
    text = f"HOBBIT_DATABASE=Éowyn.db\r\nDISCORD_TOKEN={TOKEN}\r\n"
    env_file.write_bytes(text.encode(encoding))
    assert load_settings() == Settings(token=TOKEN, database="Éowyn.db")


def test_another_encoding_is_named_as_the_cause(env_file):
    env_file.write_text(f"# é\nDISCORD_TOKEN={TOKEN}\n", encoding="cp1252")
    assert "save it as UTF-8" in refusal()


def test_a_line_added_in_another_encoding_is_not_passed_over(env_file):
    env_file.write_bytes(b"# mine\n" + f"DISCORD_TOKEN={TOKEN}".encode("utf-16-le"))
    assert "mixes encodings" in refusal()


@pytest.mark.parametrize("name", [".env.txt", ".ENV.TXT", "env", "env.txt", ".env.txt.txt"])
def test_a_misnamed_file_is_pointed_out(env_file, name, monkeypatch, caplog):
    env_file.with_name(name).write_text(f"DISCORD_TOKEN={TOKEN}")
    advice = f"There is no .env, and {name!r} is not read; rename it to .env."
    assert refusal() == advice
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert load_settings() == Settings(token=TOKEN)
    env_file.touch()
    load_settings()
    assert caplog.messages == [advice]


def test_the_example_and_a_virtualenv_are_not_misnamed_files(env_file):
    env_file.with_name(".env.example").touch()
    env_file.with_name("env").mkdir()
    assert load_settings() == Settings()


@pytest.mark.parametrize(
    "ending",
    ["BOT_SERVICE_HOST", "PORT_80_TCP", "DB_PORT", "DATABASE_PORT", "DATABASE_URL", "DISCORD_PORT"],
)
def test_what_a_platform_sets_is_passed_over(monkeypatch, caplog, ending):
    monkeypatch.setenv(f"HOBBIT_{ending}", "1")
    assert (load_settings(), caplog.messages) == (Settings(), [])


def test_an_unknown_name_in_the_file_is_a_warning_without_the_token(env_file, caplog):
    env_file.write_text(f"HOBBIT_DB=x.db\nHOBBIT_KEY:{TOKEN}=1")
    assert load_settings() == Settings()
    (warning,) = caplog.messages
    assert warning.startswith("HOBBIT_DB is ignored; the settings are DISCORD_TOKEN, ")


@pytest.mark.parametrize(
    ("token", "before", "after"), [(TOKEN, 0o664, 0o600), (TOKEN, 0o640, 0o640), ("", 0o644, 0o644)]
)
def test_a_token_that_anyone_can_read_is_made_private(env_file, token, before, after):
    env_file.write_text(f"DISCORD_TOKEN={token}")
    env_file.chmod(before)
    assert (env_file_exposure() is None) == (before == after)
    load_settings()
    assert (env_file.stat().st_mode & 0o777, env_file_exposure()) == (after, None)


@pytest.mark.parametrize("obstacle", ["another owner", "read-only"])
def test_a_file_that_cannot_be_made_private_is_used_and_told_of(env_file, monkeypatch, obstacle):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}")
    env_file.chmod(0o644)
    if obstacle == "read-only":
        monkeypatch.setattr(Path, "chmod", Mock(side_effect=OSError))
    else:
        monkeypatch.setattr(os, "geteuid", lambda: env_file.stat().st_uid + 1)
    assert load_settings() == Settings(token=TOKEN)
    assert "chmod 600 .env" in env_file_exposure()
    assert TOKEN not in env_file_exposure()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("HOBBIT_WORKERS=two", "HOBBIT_WORKERS cannot be used: it should be a valid integer"),
        ("HOBBIT_WORKERS=-1", "HOBBIT_WORKERS cannot be used: it should be greater than"),
        ("HOBBIT_PICTURES=maybe", "HOBBIT_PICTURES cannot be used"),
        ("HOBBIT_LOG_LEVEL=loud", "HOBBIT_LOG_LEVEL cannot be used: it should be 'DEBUG'"),
        ("HOBBIT_DISCORD_URL=127.0.0.1:80", "HOBBIT_DISCORD_URL cannot be used: it should be an"),
        ("HOBBIT_PRIVACY_URL=example.org", "HOBBIT_PRIVACY_URL cannot be used: it should be an"),
        (f"HOBBIT_PRIVACY_URL=https://example.org/{'a' * 500}", "no link of over 512 characters"),
        ('HOBBIT_DATABASE="C:\\bots\\new.db"', "use single quotes"),
        (f"DISCORD_TOKEN=“{TOKEN}”", "DISCORD_TOKEN cannot be used"),
        (f"DISCORD_TOKEN=<{TOKEN}>", "DISCORD_TOKEN cannot be used"),
        ("HOBBIT_DATABSE=x.db", "HOBBIT_DATABSE is not a setting; did you mean HOBBIT_DATABASE?"),
        (f"HOBBIT_TOKEN={TOKEN}", "did you mean DISCORD_TOKEN?"),
        (f"HOBBIT_DISCORD_TOKEN={TOKEN}", "did you mean DISCORD_TOKEN?"),
        ("HOBBIT_WROKERS=1", "did you mean HOBBIT_WORKERS?"),
        ("HOBBIT_LOGLEVEL=debug", "did you mean HOBBIT_LOG_LEVEL?"),
        (TOKEN, "Line 3 of .env"),
        (f"DISCORD_TOKEN: {TOKEN}", "Line 3 of .env"),
        (f'DISCORD_TOKEN="{TOKEN}', "Line 3 of .env"),
    ],
)
def test_a_mistake_is_named_without_showing_the_token(env_file, line, words):
    env_file.write_text(f"# settings\n\n{line}\n", encoding="utf-8")
    assert words in refusal()


def test_a_folder_called_env_is_named(env_file):
    env_file.mkdir()
    assert refusal().startswith(".env cannot be read")


def test_the_example_lists_every_setting_with_its_default(env_file):
    example = CHECKOUT / ".env.example"
    assert set(dotenv_values(example)) == set(FIELDS)
    env_file.write_bytes(example.read_bytes())
    assert load_settings() == Settings()


def test_the_manual_lists_every_setting():
    manual = (CHECKOUT / "docs/operators/setup.md").read_text(encoding="utf-8")
    assert [name for name in FIELDS if f"| `{name}` |" not in manual] == []
