"""Finds the config that is in force, and checks the one that a pull request proposes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote

from bot.ci.checks import hide_in_names
from bot.diagnosis.rule_check import faults_for_author
from bot.github.errors import Denied, MissingPermission, UnreadableFile
from bot.github.models import ChangedFile, PullRequest, Repository
from bot.github.repo import Repo
from bot.pool.child import PoolError
from bot.report.model import ConfigNotice
from bot.review.context import Context
from bot.rules.config import CONFIG_PATHS
from bot.rules.config.errors import Fault
from bot.rules.config.extending import MISSING_SOURCE, ForeignSource, source_repository
from bot.rules.config.load import Loaded, load_config, rough_text
from bot.rules.config.model import Config
from bot.rules.config.restraints import restraints_of
from bot.rules.policy import Policy

_OWNERS_REPOSITORY = ".github"
_EXTENDS = re.compile(r"""(?im)^[^#\n]*?\bextends["']?\s*:\s*["']?(?:[\w.-]+/)?([\w.-]+)""", re.ASCII)


@dataclass(frozen=True)
class ConfigInForce:
    config: Config
    policy: Policy
    notice: ConfigNotice | None = None


class ConfigFile(NamedTuple):
    path: str
    url: str | None
    data: bytes = b""
    problem: str | None = None  # It is there, or may be, but cannot be read.


async def changes_config(repo: Repo, number: int) -> bool:
    try:
        return _changed_config(await repo.pull_files(number)) is not None
    except Denied:
        return False


def _changed_config(files: Iterable[ChangedFile]) -> str | None:
    present = {file.filename for file in files if file.status != "removed"}
    return next((path for path in CONFIG_PATHS if path in present), None)


@dataclass(frozen=True)
class Configs:
    context: Context
    repo: Repo
    repository: Repository
    occasion: str
    """A file that was absent is not asked for again on the same occasion, for a while."""

    async def in_force(self, instead: bytes | None = None) -> ConfigInForce:
        file = await self._find() if instead is None else ConfigFile("--config", None, instead)
        loaded = await self._load(file) if file else Loaded()
        if loaded.faults:
            last = await self.context.memory(self.repository.id).last_patterns()
            policy = loaded.or_fallback(tuple(dict.fromkeys((*last, *loaded.config.redact))))
            config = restraints_of(loaded.config)
        else:
            config, policy = loaded.config, loaded.config.policy
            await self.context.memory(self.repository.id).keep_patterns(config.redact)
        hide_in_names(policy.redact, self.context.salt)
        if not file or not (faults := loaded.faults or loaded.warnings):
            return ConfigInForce(config, policy)
        notice = ConfigNotice(
            path=file.path, url=file.url, faults=faults, harmless=not loaded.faults, silences_logs=not policy.quote_logs
        )
        return ConfigInForce(config, policy, notice)

    async def check_proposed(self, pull: PullRequest, files: Iterable[ChangedFile]) -> ConfigNotice | None:
        """Its rules are never applied: a pull request's author may be anyone."""
        path = _changed_config(files)
        if path is None or (file := await self._read(self.repo, self.repository, path, pull.head.sha)) is None:
            return None
        try:
            faults = await self.context.pool.for_repository(self.repository.id).run(
                faults_for_author, await self._load(file)
            )
        except PoolError as error:
            faults = [Fault(1, str(error))]
        return ConfigNotice(path=path, url=file.url, faults=tuple(faults), proposed=True) if faults else None

    def forget_absences(self) -> None:
        absences = self.context.caches(self.repo).absences
        for key in [key for key in absences if key[0] == str(self.repository.id)]:
            absences.pop(key, None)

    async def _find(self) -> ConfigFile | None:
        if own := await self._in(self.repo, self.repository):
            return own
        is_owners = self.repository.full_name.partition("/")[2] == _OWNERS_REPOSITORY
        return None if is_owners else await self._in_sibling(_OWNERS_REPOSITORY)

    async def _in_sibling(self, name: str) -> ConfigFile | None:
        repo = self.repo.client.repo(f"{self.repository.owner}/{name}")
        absences, key = self.context.caches(self.repo).absences, self._absence(repo.full_name)
        if key in absences:
            return None
        try:
            source = await repo.details()
        except Denied:
            absences[key] = True
            return None
        # A repository that was transferred still answers under its old name.
        if source.owner.lower() != self.repository.owner.lower() or (source.private and not self.repository.private):
            return None
        file = await self._in(repo, source)
        return file and file._replace(path=f"{source.full_name}/{file.path}")

    async def _in(self, repo: Repo, repository: Repository) -> ConfigFile | None:
        absences = self.context.caches(self.repo).absences
        for path in CONFIG_PATHS:
            if (key := self._absence(f"{repository.full_name}/{path}")) not in absences:
                try:
                    if file := await self._read(repo, repository, path):
                        return file
                except MissingPermission:
                    return ConfigFile(path, None, problem="whyred lacks the `contents: read` permission to read it")
                except Denied:
                    return ConfigFile(path, None, problem="GitHub does not let the App read it")
                absences[key] = True
        return None

    def _absence(self, name: str) -> tuple[str, ...]:
        return str(self.repository.id), self.occasion, name

    async def _read(self, repo: Repo, repository: Repository, path: str, ref: str | None = None) -> ConfigFile | None:
        url = f"{repository.html_url}/blob/{quote(ref or repository.default_branch)}/{path}"
        try:
            data = await repo.file(path, ref=ref)
        except UnreadableFile as error:
            return ConfigFile(path, url, problem=str(error))
        return None if data is None else ConfigFile(path, url, data)

    async def _load(self, file: ConfigFile) -> Loaded:
        """With faults, the result's `config` is not to be applied, but for its restraints."""
        own = await self._parse(file)
        if own.faults:
            return await self._with_inherited_restraints(own, file)
        try:
            name = source_repository(own.config, self.repository.owner)
        except ForeignSource as error:
            return replace(own, faults=(Fault(own.extends_line, str(error)),))
        if name is None:
            return own
        if (source := await self._in_sibling(name)) is None:
            return replace(own, faults=(Fault(own.extends_line, MISSING_SOURCE),))
        base = await self._parse(source)
        if not base.faults:
            return await self._parse(file, base.config, source.data)
        first = base.faults[0]
        fault = Fault(own.extends_line, f"`{source.path}` is broken at its line {first.line}: {first.message}")
        both = restraints_of(own.config, base.config)
        if base.mentions_redaction:  # Our own patterns alone would not keep the base's secrets.
            return Loaded(config=replace(both, redact=()), faults=(fault,), mentions_redaction=True)
        return replace(own, config=both, faults=(fault,))

    async def _with_inherited_restraints(self, broken: Loaded, file: ConfigFile) -> Loaded:
        """A file that cannot be loaded may still show what it extends, and so what it was meant to hold back."""
        named = _EXTENDS.search(rough_text(file.data))
        if not named or (source := await self._in_sibling(named[1])) is None:
            return broken
        base = await self._parse(source)
        both = restraints_of(broken.config, base.config)
        if broken.mentions_redaction:  # The base's patterns alone would not keep our own secrets.
            return replace(broken, config=replace(both, redact=()))
        return replace(broken, config=both, mentions_redaction=base.mentions_redaction)

    async def _parse(self, file: ConfigFile, base: Config | None = None, base_data: bytes = b"") -> Loaded:
        if file.problem:
            return Loaded(faults=(Fault(1, file.problem),), mentions_redaction=True)
        parsed, key = self.context.caches(self.repo).configs, (file.data,) if base is None else (file.data, base_data)
        if key not in parsed:
            try:
                parsed[key] = await self.context.pool.for_repository(self.repository.id).run(
                    load_config, file.data, base
                )
            except PoolError as error:
                return Loaded(faults=(Fault(1, str(error)),), mentions_redaction=True)
        return parsed[key]
