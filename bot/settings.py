"""The server's settings: the environment, and below it a `.env` file in the working directory."""

import os
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

import pydantic_settings
from pydantic import BeforeValidator, ByteSize, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_core import ErrorDetails

from bot.diagnosis.request import Request
from bot.github.hosts import DEFAULT_API_URL, read_api_url
from bot.github.jenkins import JenkinsServer
from bot.github.keys import UnusableKey, read_private_key
from bot.github.transport import TIMEOUT_SECONDS
from bot.service.lab import LabLimits

ENV_FILE = Path(".env")
_PREFIX = "WHYRED_"
_ASSIGNED = re.compile(r"^\s*(?:export\s+)?(\w+)\s*=", re.MULTILINE)

Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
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


class Settings(pydantic_settings.BaseSettings):
    """docs/operating.md says what each is for."""

    model_config = pydantic_settings.SettingsConfigDict(
        env_prefix=_PREFIX,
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
    jenkins: tuple[JenkinsServer, ...] = ()
    log_level: LogLevel = "info"
    worker_port: Port | None = None

    max_log_bytes: ByteSize = Field(ByteSize(10**9), gt=0)
    max_downloads: int = Field(LabLimits.files, ge=2)
    processes: int = Field(LabLimits.processes, ge=1)
    rule_seconds: Seconds = Request().rule_seconds
    diagnosis_seconds: Seconds = LabLimits.seconds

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

    @property
    def secrets(self) -> list[str]:
        """Those that have no shape by which redaction would know them."""
        secrets = [self.webhook_secret, *(server.token for server in self.jenkins)]
        return [secret.get_secret_value() for secret in secrets if secret]

    def _read_private_key(self) -> str:
        try:
            if self.private_key:
                return read_private_key(self.private_key.get_secret_value())
            assert self.private_key_path
            return read_private_key(self.private_key_path.expanduser().read_text("utf-8", errors="replace"))
        except UnusableKey as fault:
            raise SettingsError(f"GITHUB_PRIVATE_KEY{'' if self.private_key else '_PATH'}: {fault}") from None
        except OSError as error:
            raise SettingsError(f"GITHUB_PRIVATE_KEY_PATH: cannot read that file: {error.strerror}") from None


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise SettingsError(*map(_describe, error.errors())) from None
    except pydantic_settings.SettingsError:
        example = '[{"url": "https://ci.example.com", "user": "me", "token": "...", "repositories": ["acme/*"]}]'
        raise SettingsError(f"WHYRED_JENKINS: must be JSON, like {example}") from None
    except UnicodeDecodeError:
        raise SettingsError(f"{ENV_FILE}: must be saved as UTF-8") from None
    except OSError as error:
        raise SettingsError(f"{ENV_FILE}: cannot read it: {error.strerror}") from None


def misspelt_variables() -> dict[str, str | None]:
    """The variables that look like ours and are not, each with the nearest that is."""
    fields = Settings.model_fields.items()
    known = [str(field.validation_alias or _PREFIX + name.upper()) for name, field in fields]
    in_file = _ASSIGNED.findall(ENV_FILE.read_text("utf-8-sig")) if ENV_FILE.is_file() else []
    unknown = sorted(name for name in {*os.environ, *in_file} if name.startswith(_PREFIX) and name not in known)
    return {name: next(iter(get_close_matches(name, known, cutoff=0.75)), None) for name in unknown}


def _describe(fault: ErrorDetails) -> str:
    name, *inside = map(str, fault["loc"])
    variable = name if name.isupper() else _PREFIX + name.upper()
    return f"{'.'.join([variable, *inside])}: {fault['msg'].removeprefix('Value error, ')}"
