"""The settings that reading CI takes. The server, the Action and `whyred why` share them."""

from typing import Annotated, NamedTuple, TypeVar

import pydantic_settings
from pydantic import AfterValidator, BaseModel, ByteSize, ConfigDict, Field, SecretStr, ValidationError, field_validator
from yarl import URL

from bot.diagnosis.request import Request
from bot.rules.wildcard import matches

PREFIX = "WHYRED_"


class ListedJenkins(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    url: str
    user: str = ""
    token: SecretStr = SecretStr("")
    repositories: tuple[str, ...] = Field(min_length=1)  # Whose comments may quote this server's logs.

    @field_validator("url")
    @classmethod
    def _is_plain_address(cls, text: str) -> str:
        url = URL(text)
        if url.scheme not in {"http", "https"} or not url.host or url.user or url.query or url.fragment:
            raise ValueError("must be like https://ci.example.com/jenkins, with the credentials in `user` and `token`")
        return str(url).rstrip("/") + "/"


class Account(NamedTuple):
    """The operator's, with one hosted CI."""

    token: str
    api_url: str
    pipelines: list[tuple[str, str]]
    """Patterns for a repository, and for a pipeline that its comments may quote."""

    def pipelines_of(self, repository: str) -> list[str]:
        return [pipeline for pattern, pipeline in self.pipelines if matches(pattern.lower(), repository.lower())]

    def allows(self, repository: str, pipeline: str) -> bool:
        return any(matches(pattern.lower(), pipeline.lower()) for pattern in self.pipelines_of(repository))


def _pairs(text: str) -> list[tuple[str, str]]:
    entries = (entry.partition("=") for entry in text.split(",") if entry.strip())
    return [(repository.strip(), pipeline.strip()) for repository, _, pipeline in entries]


def _is_a_list_of_pairs(text: str) -> str:
    if not all(side == "*" or ("/" in side and "=" not in side) for pair in _pairs(text) for side in pair):
        raise ValueError("must be like OWNER/REPO=ORG/PIPELINE, with commas between entries and * as a wildcard")
    return text


def _is_an_api_address(text: str) -> str:
    try:
        url = URL(text.strip())
    except ValueError:
        url = URL()
    if url.scheme not in {"http", "https"} or not url.host or url.user or url.password or url.query or url.fragment:
        raise ValueError("must be like https://ci.example.com, with no credentials in it")
    return str(url).rstrip("/")


def _is_one_word(token: SecretStr) -> SecretStr:
    """A secrets store often adds a line break, which a header cannot hold."""
    text = token.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("must be the token alone, on one line")
    return SecretStr(text)


Token = Annotated[SecretStr, AfterValidator(_is_one_word)]
ApiUrl = Annotated[str, AfterValidator(_is_an_api_address)]
Pipelines = Annotated[str, AfterValidator(_is_a_list_of_pairs)]


class CiSettings(pydantic_settings.BaseSettings):
    """From the environment alone: a `.env` file in a stranger's checkout could send a token elsewhere."""

    model_config = pydantic_settings.SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, extra="ignore", frozen=True
    )

    jenkins: tuple[ListedJenkins, ...] = ()
    buildkite_token: Token | None = None
    buildkite_api_url: ApiUrl = "https://api.buildkite.com"
    buildkite_pipelines: Pipelines = ""
    buildkite_requests_per_minute: int = Field(50, ge=1)
    circleci_token: Token | None = None
    circleci_api_url: ApiUrl = "https://circleci.com"
    circleci_pipelines: Pipelines = ""
    azure_token: Token | None = None
    azure_api_url: ApiUrl = "https://dev.azure.com"
    azure_pipelines: Pipelines = ""
    retry_seconds: float = Field(2, gt=0, le=600)
    max_logs: int | None = Field(None, gt=0)
    max_log_bytes: ByteSize = Field(ByteSize(10**9), gt=0)
    rule_seconds: float = Field(Request().rule_seconds, gt=0, le=10**8, allow_inf_nan=False)

    def account(self, ci: str) -> Account:
        token, api_url, pipelines = (getattr(self, f"{ci}_{part}") for part in ("token", "api_url", "pipelines"))
        return Account(token.get_secret_value() if token else "", api_url, _pairs(pipelines))

    @property
    def secrets(self) -> list[str]:
        """Those that have no shape by which redaction would know them."""
        secrets = [*(value for _, value in self if isinstance(value, SecretStr)), *(s.token for s in self.jenkins)]
        return [secret.get_secret_value() for secret in secrets if secret]


class BadSetting(Exception):
    """Its message names the variable, and does not quote the value."""


_Settings = TypeVar("_Settings", bound=CiSettings)


def read_settings(kind: type[_Settings]) -> _Settings:
    try:
        return kind()
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        problem = "is not set" if fault["type"] == "missing" else f"is wrong: {fault['msg']}"
        raise BadSetting(f"{name if name.isupper() else PREFIX + name.upper()} {problem}.") from None
    except pydantic_settings.SettingsError as error:
        raise BadSetting(f"A setting must be JSON: {error}") from None
