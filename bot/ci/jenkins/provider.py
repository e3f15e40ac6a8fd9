"""Jenkins's checks plugin posts the end of each failed stage's log. A listed server gives the whole console too."""

import re
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby

from bot.ci.check_text import CheckText, without_markup
from bot.ci.checks import Check, shown
from bot.ci.jenkins.console import share_out
from bot.ci.jenkins.server import JenkinsServer, JenkinsServers
from bot.ci.log_fetch import JobReadings, LogFetch
from bot.github.models import CheckRun
from bot.verdicts.job import Reading

# Jenkins does not escape a log, so a fence says little. A heading with this line after it starts a block.
# The step's arguments, which may be a whole script, are no part of what it printed.
_BLOCK = re.compile(
    r"^### `?(?P<path>.{1,500}?)`? ?\n+(?:Error|Warning) in "
    r"(?:[^\n]*? with arguments `(?s:.{0,20000}?)`\.(?=\n+(?:```|<details>|### )|\s*\Z)|.*)\n?",
    re.MULTILINE,
)
_BUILD_LOG = re.compile(r"<summary>Build log</summary>", re.IGNORECASE)


class Jenkins(CheckText):
    name = "jenkins"

    @cached_property
    def _servers(self) -> JenkinsServers:
        return JenkinsServers(self.session, [JenkinsServer(**dict(each)) for each in self.settings.jenkins])

    def claims(self, posted: Check, repository: str) -> bool:
        return bool(_stages(posted)) or self._servers.serves(posted.build_url, repository)

    def version_of(self, check: Check, repository: str) -> object:
        return super().version_of(check, repository), self._servers.serves(check.build_url, repository)

    async def read(self, fetch: LogFetch) -> JobReadings:
        check, repository = fetch.check, fetch.repo.full_name
        stages = {f"{check.name} / {shown(path)}": text for path, text in _stages(check).items()}
        readings = {job: Reading(diagnosis=await fetch.diagnose_text(text, job)) for job, text in stages.items()}
        readings = readings or await super().read(fetch)
        if not self._servers.serves(check.build_url, repository):
            return readings
        if len(readings) == 1:
            fetch.request = replace(fetch.request, job=next(iter(readings)))
        console = await fetch.download(partial(self._servers.download_console, check.build_url, repository))
        return share_out(console, readings, build=check.name)


def _stages(check: Check) -> dict[str, str]:
    """The log of each failed stage, by the stage's path. Empty unless the check is a pipeline's."""
    summary = check.origin.output.summary if isinstance(check.origin, CheckRun) else ""
    _, *pieces = _BLOCK.split(summary.replace("\r\n", "\n"))
    stages: dict[str, str] = {}
    for path, block in zip(pieces[::2], pieces[1::2], strict=True):
        *parents, step = path.split(" / ")
        stage = " / ".join(name for name, _ in groupby(parents or [step]))  # A parallel branch repeats its stage.
        message, *log = _BUILD_LOG.split(block, maxsplit=1)
        stages[stage] = stages.get(stage, "") + without_markup("\n".join([*log, message]))
    return stages
