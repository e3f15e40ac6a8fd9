"""The server's settings: the environment, and below it a `.env` file in the working directory."""

import os
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

import pydantic_settings
from dotenv.parser import Binding, parse_stream
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_core import ErrorDetails

from bot.ci_settings import PREFIX, CiSettings
from bot.github.hosts import DEFAULT_API_URL, read_api_url
from bot.github.keys import UnusableKey, read_private_key
from bot.github.transport import TIMEOUT_SECONDS
from bot.pool.pool import PoolLimits

ENV_FILE = Path(".env")
_JENKINS_EXAMPLE = '[{"url": "https://ci.example.com", "user": "me", "token": "...", "repositories": ["acme/*"]}]'
# In place of pydantic's words, by its type of error.
_EXPECTED = {
    "bool_parsing": "must be 1 or 0, or true or false",
    "int_parsing": "must be a whole number",
    "float_parsing": "must be a number, with no unit",
    "byte_size": "must be a size such as 500MB",
    "byte_size_unit": "must be a size such as 500MB",
    "tuple_type": "must be a list, in square brackets",
    "missing": "is missing",
}

Seconds = Annotated[float, Field(gt=0, le=10**8, allow_inf_nan=False)]  # Timers overflow not far beyond.
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)]
Port = Annotated[int, Field(ge=0, le=65535)]


class SettingsError(Exception):
    """Each problem names its variable. None quotes a value, which may be a secret."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


@dataclass(frozen=True)
class AppCredentials:
    app_id: str
    private_key: str = field(repr=False)
    webhook_secret: str = field(repr=False)


class Settings(CiSettings):
    """docs/operating.md says what each is for."""

    model_config = pydantic_settings.SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    app_id: str | None = Field(None, validation_alias="GITHUB_APP_ID")
    private_key: SecretStr | None = Field(None, validation_alias="GITHUB_PRIVATE_KEY")
    private_key_path: Path | None = Field(None, validation_alias="GITHUB_PRIVATE_KEY_PATH")
    webhook_secret: SecretStr | None = Field(None, validation_alias="GITHUB_WEBHOOK_SECRET")
    api_url: str = Field(DEFAULT_API_URL, validation_alias="GITHUB_API_URL")
    database_url: str = Field("sqlite:///whyred.db", validation_alias="DATABASE_URL", repr=False)
    host: str = Field("0.0.0.0", validation_alias="HOST")
    port: Port = Field(3000, validation_alias="PORT")

    dry_run: bool = False
    playground: bool = False
    log_level: LogLevel = "info"
    worker_port: Port | None = None

    max_downloads: int = Field(PoolLimits.files, ge=2)
    processes: int = Field(PoolLimits.processes, ge=1)
    diagnosis_seconds: Seconds = PoolLimits.seconds

    coalesce_seconds: Seconds = 2
    retry_seconds: Seconds = 1
    api_timeout_seconds: Seconds = TIMEOUT_SECONDS
    drain_seconds: Seconds = 20
    worker_timeout_seconds: Seconds = 20
    catch_up_seconds: Seconds = 300
    sweep_seconds: Seconds = 3600
    quota_reserve: float = Field(0.5, ge=0, le=1)

    @field_validator("app_id")
    @classmethod
    def _is_an_id(cls, text: str | None) -> str | None:
        if text is not None and not re.fullmatch(r"[0-9]+|Iv[\w.]+", text := text.strip()):
            raise ValueError("must be the App ID (a number) or the client ID, as the App's settings page shows them")
        return text

    @field_validator("api_url")
    @classmethod
    def _is_an_address(cls, text: str) -> str:
        return read_api_url(text)

    @field_validator("webhook_secret")
    @classmethod
    def _is_one_line(cls, secret: SecretStr | None) -> SecretStr | None:
        """A secrets store often adds a line break, which GitHub's form cannot hold."""
        text = secret.get_secret_value().strip("\r\n") if secret else ""
        if not text.isprintable():
            raise ValueError("must be one line of text")
        return SecretStr(text) if text else None

    @field_validator("database_url")
    @classmethod
    def _outlasts_the_process(cls, url: str) -> str:
        if re.fullmatch(r"sqlite[+\w]*:///?(:memory:)?", url := url.strip()):
            raise ValueError("must name a file, as in sqlite:///whyred.db, or a restart would lose the queue")
        return url

    @model_validator(mode="after")
    def _has_all_credentials_or_none(self) -> Self:
        given = {
            "GITHUB_APP_ID": self.app_id,
            "GITHUB_PRIVATE_KEY (or GITHUB_PRIVATE_KEY_PATH)": self.private_key or self.private_key_path,
            "GITHUB_WEBHOOK_SECRET": self.webhook_secret and self.webhook_secret.get_secret_value().strip(),
        }
        missing = [name for name, value in given.items() if not value]
        if 0 < len(missing) < len(given):
            advice = "Set all of the App's credentials, or none to register an App at /setup."
            raise SettingsError(*(f"{name} is not set. {advice}" for name in missing))
        _ = self.credentials  # A bad key should stop the start, not the first comment.
        return self

    @cached_property
    def credentials(self) -> AppCredentials | None:
        """None means set-up mode."""
        if not (self.app_id and self.webhook_secret):
            return None
        return AppCredentials(self.app_id, self._read_private_key(), self.webhook_secret.get_secret_value())

    def _read_private_key(self) -> str:
        try:
            if self.private_key:
                return read_private_key(self.private_key.get_secret_value())
            assert self.private_key_path
            return read_private_key(self.private_key_path.expanduser().read_text("utf-8", errors="replace"))
        except UnusableKey as fault:
            raise SettingsError(f"GITHUB_PRIVATE_KEY{'' if self.private_key else '_PATH'}: {fault}") from None
        except (OSError, RuntimeError) as error:  # The second is for `~name` where there is no such user.
            reason = getattr(error, "strerror", error)
            is_key = "BEGIN" in str(self.private_key_path)
            problem = "the key itself belongs in GITHUB_PRIVATE_KEY" if is_key else f"cannot read that file: {reason}"
            raise SettingsError(f"GITHUB_PRIVATE_KEY_PATH: {problem}") from None


def load_settings() -> Settings:
    try:
        # The library would skip such a line, and with it perhaps WHYRED_DRY_RUN.
        if broken := next((line for line in _env_file_lines() if line.error), None):
            advice = "must be NAME=value, with quotes around a value of several lines"
            raise SettingsError(f"{ENV_FILE}:{_number_of(broken)}: {advice}")
        return Settings()
    except ValidationError as error:
        raise SettingsError(*map(_describe, error.errors())) from None
    except pydantic_settings.SettingsError:
        raise SettingsError(f"WHYRED_JENKINS: must be JSON, like {_JENKINS_EXAMPLE}") from None
    except UnicodeDecodeError:
        raise SettingsError(f"{ENV_FILE}: must be saved as UTF-8") from None
    except OSError as error:
        raise SettingsError(f"{ENV_FILE}: cannot read it: {error.strerror}") from None


def misspelt_variables() -> dict[str, str | None]:
    """The variables that look like ours and are not, each with the nearest that is."""
    fields = Settings.model_fields.items()
    known = [str(field.validation_alias or PREFIX + name.upper()) for name, field in fields]
    given = {*os.environ, *(line.key or "" for line in _env_file_lines())}
    unknown = sorted(name for name in given if name.startswith(PREFIX) and name.upper() not in known)
    return {name: _nearest(name, known) for name in unknown}


def _nearest(name: str, known: list[str]) -> str | None:
    if (plain := name.removeprefix(PREFIX)) in known:
        return plain
    return next(iter(get_close_matches(name, known, cutoff=0.75)), None)


def _env_file_lines() -> list[Binding]:
    if not ENV_FILE.is_file():
        return []
    with ENV_FILE.open(encoding="utf-8-sig") as file:
        return list(parse_stream(file))


def _number_of(line: Binding) -> int:
    """The library counts from the blank lines before it."""
    text = line.original.string
    return line.original.line + text.removesuffix(text.lstrip()).count("\n")


def _describe(fault: ErrorDetails) -> str:
    name, *inside = map(str, fault["loc"])
    variable = name if name.isupper() else PREFIX + name.upper()
    message = fault["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return f"{'.'.join([variable, *inside])}: {_EXPECTED.get(fault['type'], message)}"
