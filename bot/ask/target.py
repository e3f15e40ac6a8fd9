"""What is asked about, as someone writes it: a number, OWNER/REPO#N, or the URL of a pull request, run or job."""

import re
from typing import NamedTuple

from bot.ask.access import BadQuestion

REPOSITORY = r"(?P<repository>[\w-]+/(?!\.\.?(?:[/#]|$))[\w.-]+?)"
_NUMBER = r"(?P<number>[1-9][0-9]{0,9})"
_RUN = r"actions/runs/(?P<run_id>[0-9]{1,18})(?:/attempts/(?P<attempt>[0-9]{1,9}))?(?:/jobs?/(?P<job_id>[0-9]{1,18}))?"
_FORMS = (
    rf"#?{_NUMBER}",
    rf"{REPOSITORY}#{_NUMBER}",
    rf"(?:https?://)?(?P<host>[\w.-]+(?::[0-9]+)?)/{REPOSITORY}/(?:pull/{_NUMBER}|{_RUN})(?:[/?#].*)?",
)


class Target(NamedTuple):
    """What it does not say comes from the current checkout."""

    host: str | None = None
    repository: str | None = None
    number: int | None = None
    run_id: int | None = None
    job_id: int | None = None
    attempt: int | None = None

    def __str__(self) -> str:
        if self.run_id:
            return f"run {self.run_id} of {self.repository}"
        if self.repository and not self.number:
            return f"repository {self.repository}"
        return f"pull request {self.repository or ''}#{self.number}" if self.number else "this branch's pull request"


def read_target(text: str | None) -> Target:
    if not text:
        return Target()
    found = next(filter(None, (re.fullmatch(form, text.strip(), re.ASCII) for form in _FORMS)), None)
    if found is None:
        raise BadQuestion("Name the pull request as OWNER/REPO#N or by its number, or give its URL, or a run's.")
    parts = found.groupdict()
    ids = (int(digits) if (digits := parts.get(name)) else None for name in ("number", "run_id", "job_id", "attempt"))
    return Target(parts.get("host"), parts.get("repository"), *ids)
