"""What the runner tells a step, and the ways in which a step answers."""

import json
import re
import tempfile
from pathlib import Path
from typing import Any

from pydantic import Field, SecretStr, field_validator

from bot.ci.subject import OwnJob
from bot.ci_settings import CiSettings
from bot.github.hosts import DEFAULT_API_URL, read_api_url
from bot.report.as_json import report_fields
from bot.report.model import Report
from bot.report.strings import printable

_OLD_COMMAND = re.compile(r"##(?=\[)")
_NOTHING: dict[str, Any] = {"state": "none", "commit": None, "causes": [], "unexplained": []}


class Runner(CiSettings):
    token: SecretStr = Field(validation_alias="GITHUB_TOKEN")
    event_name: str = Field(validation_alias="GITHUB_EVENT_NAME")
    event_path: Path = Field(validation_alias="GITHUB_EVENT_PATH")
    repository: str = Field(validation_alias="GITHUB_REPOSITORY", pattern=r"^[\w.-]+/[\w.-]+$")
    api_url: str = Field(DEFAULT_API_URL, validation_alias="GITHUB_API_URL")
    run_id: int | None = Field(None, validation_alias="GITHUB_RUN_ID")
    job_key: str = Field("", validation_alias="GITHUB_JOB")
    summary_path: Path | None = Field(None, validation_alias="GITHUB_STEP_SUMMARY")
    output_path: Path | None = Field(None, validation_alias="GITHUB_OUTPUT")
    temporary_folder: Path | None = Field(None, validation_alias="RUNNER_TEMP")
    job_id: int | None = None
    dry_run: bool = False
    max_logs: int | None = Field(40, gt=0)

    @field_validator("api_url")
    @classmethod
    def _is_an_address(cls, text: str) -> str:
        return read_api_url(text)

    @property
    def own_job(self) -> OwnJob | None:
        return OwnJob(self.run_id, self.job_id, self.job_key) if self.run_id else None

    def summarise(self, markdown: str) -> None:
        _append(self.summary_path, f"{printable(markdown)}\n\n")

    def give_outputs(self, report: Report | None) -> None:
        fields = report_fields(report) if report else _NOTHING
        with tempfile.NamedTemporaryFile(
            "w", prefix="whyred-", suffix=".json", dir=self.temporary_folder, delete=False
        ) as file:
            json.dump(fields, file)
        _append(self.output_path, f"state={fields['state']}\nreport={file.name}\n")


def inert_line(text: str) -> str:
    """The runner obeys `::` at the start of a line, and `##[` anywhere in one. A job's name may hold either."""
    return "whyred: " + _OLD_COMMAND.sub("## ", " ".join(printable(text).split()))


def annotation(level: str, text: str) -> str:
    return f"::{level}::{inert_line(text).replace('%', '%25')}"


def _append(path: Path | None, text: str) -> None:
    if path:
        with path.open("a", encoding="utf-8") as file:
            file.write(text)
