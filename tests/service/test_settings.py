import os

import pytest

from bot.settings import Settings, SettingsError, load_settings, misspelt_variables
from tests.server import CHECKOUT
from tests.standin.accounts import key_pair

CREDENTIALS = {"GITHUB_APP_ID": "1", "GITHUB_PRIVATE_KEY": key_pair()[0], "GITHUB_WEBHOOK_SECRET": "hunter2"}


@pytest.fixture
def load(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "WHYRED_", "DATABASE_URL", "HOST", "PORT")):
            monkeypatch.delenv(name)

    def load(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return load_settings()

    return load


def test_no_credentials_mean_set_up_mode(load):
    assert load().credentials is None


def test_the_environment_outranks_the_env_file(load, tmp_path):
    (tmp_path / ".env").write_bytes(b'\xef\xbb\xbfPORT=1\r\nexport HOST="127.0.0.1"\r\nUNRELATED=x\r\n')
    settings = load(PORT="2")
    assert (settings.host, settings.port) == ("127.0.0.1", 2)


@pytest.mark.parametrize("line", ["WHYRED_DRY_RUN: true", "set WHYRED_DRY_RUN=1", 'GITHUB_WEBHOOK_SECRET="hunter2'])
def test_a_line_of_the_env_file_is_never_skipped(load, tmp_path, line):
    (tmp_path / ".env").write_text(f"PORT=1\n\n{line}\n")
    with pytest.raises(SettingsError, match=r"^\.env:3: must be NAME=value"):
        load()


def test_a_secret_loses_the_line_break_that_its_store_added(load):
    assert load(**CREDENTIALS | {"GITHUB_WEBHOOK_SECRET": "hunter2\n"}).credentials.webhook_secret == "hunter2"


def test_a_needless_prefix_is_pointed_out(load):
    load(WHYRED_PORT="1")
    assert misspelt_variables() == {"WHYRED_PORT": "PORT"}


def test_the_key_may_be_in_a_file(load, tmp_path):
    (tmp_path / "app.pem").write_text(key_pair()[0])
    settings = load(**CREDENTIALS | {"GITHUB_PRIVATE_KEY": "", "GITHUB_PRIVATE_KEY_PATH": "app.pem"})
    assert settings.credentials.private_key == key_pair()[0]


def test_sizes_may_have_units(load):
    assert load(WHYRED_MAX_LOG_BYTES="200MB").max_log_bytes == 200_000_000


def test_secrets_stay_out_of_its_repr(load):
    shown = repr(load(**CREDENTIALS, DATABASE_URL="postgres://me:hunter2@127.0.0.1/app"))
    assert "hunter2" not in shown
    assert "BEGIN" not in shown


@pytest.mark.parametrize(
    ("variables", "problem"),
    [
        ({"GITHUB_WEBHOOK_SECRET": ""}, "GITHUB_WEBHOOK_SECRET is not set"),
        ({"GITHUB_WEBHOOK_SECRET": "  "}, "GITHUB_WEBHOOK_SECRET is not set"),
        ({"GITHUB_WEBHOOK_SECRET": "hunter2\udcff"}, "GITHUB_WEBHOOK_SECRET: must be one line of text"),
        ({"GITHUB_APP_ID": "hunter2"}, "GITHUB_APP_ID: must be the App ID"),
        ({"GITHUB_PRIVATE_KEY": "hunter2"}, "GITHUB_PRIVATE_KEY: the private key is damaged"),
        ({"GITHUB_PRIVATE_KEY": "", "GITHUB_PRIVATE_KEY_PATH": "hunter2"}, "GITHUB_PRIVATE_KEY_PATH: cannot read"),
        ({"GITHUB_API_URL": "hunter2"}, "GITHUB_API_URL: must be like"),
        ({"PORT": "hunter2"}, "PORT: must be a whole number"),
        ({"WHYRED_RETRY_SECONDS": "0"}, "WHYRED_RETRY_SECONDS: must be greater than 0"),
        ({"WHYRED_DIAGNOSIS_SECONDS": "1e30"}, "WHYRED_DIAGNOSIS_SECONDS: must be less than"),
        ({"WHYRED_MAX_LOG_BYTES": "hunter2"}, "WHYRED_MAX_LOG_BYTES: must be a size such as"),
        ({"GITHUB_PRIVATE_KEY": "", "GITHUB_PRIVATE_KEY_PATH": "~hunter2/a"}, "GITHUB_PRIVATE_KEY_PATH: cannot read"),
        ({"GITHUB_PRIVATE_KEY": "", "GITHUB_PRIVATE_KEY_PATH": key_pair()[0]}, "belongs in GITHUB_PRIVATE_KEY"),
        ({"DATABASE_URL": "sqlite:///"}, "DATABASE_URL: must name a file"),
        ({"WHYRED_BUILDKITE_PIPELINES": "acme/app"}, "WHYRED_BUILDKITE_PIPELINES: must be like OWNER/REPO="),
        ({"WHYRED_CIRCLECI_API_URL": "https://me:hunter2@ci.test"}, "WHYRED_CIRCLECI_API_URL: must be like"),
        ({"WHYRED_AZURE_TOKEN": "hunter2\nhunter2"}, "WHYRED_AZURE_TOKEN: must be the token alone"),
        ({"WHYRED_JENKINS": "hunter2"}, "WHYRED_JENKINS: must be JSON"),
        ({"WHYRED_JENKINS": '[{"url": "https://ci.test", "token": "hunter2"}]'}, "WHYRED_JENKINS.0.repositories"),
    ],
)
def test_a_fault_names_its_variable_and_not_its_value(load, variables, problem):
    with pytest.raises(SettingsError, match=problem) as raised:
        load(**CREDENTIALS | variables)
    assert "hunter2" not in str(raised.value)


def test_every_setting_is_in_the_manual():
    manual = "".join((CHECKOUT / "docs" / page).read_text() for page in ("operating.md", "other-cis.md"))
    for name, field in Settings.model_fields.items():
        assert f"`{field.validation_alias or f'WHYRED_{name.upper()}'}`" in manual
