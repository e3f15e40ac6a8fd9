"""The settings that reading CI takes. The server, the Action and `whyred why` share them."""

import pydantic_settings
from pydantic import BaseModel, ByteSize, ConfigDict, Field, SecretStr, field_validator
from yarl import URL

from bot.diagnosis.request import Request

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


class CiSettings(pydantic_settings.BaseSettings):
    """From the environment alone: a `.env` file in a stranger's checkout could send a token elsewhere."""

    model_config = pydantic_settings.SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, extra="ignore", frozen=True
    )

    jenkins: tuple[ListedJenkins, ...] = ()
    max_log_bytes: ByteSize = Field(ByteSize(10**9), gt=0)
    rule_seconds: float = Field(Request().rule_seconds, gt=0, le=10**8, allow_inf_nan=False)

    @property
    def secrets(self) -> list[str]:
        """Those that have no shape by which redaction would know them."""
        secrets = [*(value for _, value in self if isinstance(value, SecretStr)), *(s.token for s in self.jenkins)]
        return [secret.get_secret_value() for secret in secrets if secret]
