"""`whyred explain`. It should answer at once, so whatever only some options need is imported where it is used."""

import gc
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from bot.cli.options import config_option
from bot.cli.terminal import echo
from bot.diagnosis.read.archive import is_litter, jobs_among, joined
from bot.diagnosis.read.unpacking import UnreadableLog, blocks_of, spooled
from bot.diagnosis.request import Request
from bot.report.explain import ExplainedLog, as_json, explain_logs
from bot.report.strings import printable
from bot.rules.policy import Policy

if TYPE_CHECKING:
    from bot.rules.config.model import Config
    from bot.verdicts.change import Change

STDIN = "-"


@click.command()
@config_option("A repository's config, such as .github/whyred.yml.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "markdown", "json"], case_sensitive=False),
    default="text",
    help="markdown is the comment that these logs would get as one pull request's jobs; json is one line per log.",
)
@click.option(
    "--base", metavar="FILE", help="The same job's log on the base branch, to say whether the change is to blame."
)
@click.option("--green", metavar="FILE", help="The job's last log that passed, to say whether everything ran.")
@click.option("--diff", type=click.File("rb"), metavar="FILE", help="The change, to show the lines that it fails in.")
@click.option("--why", is_flag=True, help="Show which rules matched, which won, and why the others lost.")
@click.option("--job", metavar="NAME", help="The job's name, for rules with `jobs`.")
@click.option("--branch", metavar="NAME", help="The pull request's base branch, for rules with `branches`.")
@click.argument("paths", metavar="LOG...", nargs=-1, required=True)
def explain(
    paths: tuple[str, ...],
    config: "Config | None",
    output_format: str,
    base: str | None,
    green: str | None,
    diff: BinaryIO | None,
    why: bool,
    job: str | None,
    branch: str | None,
) -> None:
    """Say why the jobs that wrote these logs failed.

    A LOG is a text file, packed or not; a zip, tar or folder of logs; what `gh run view --log` prints; or - for
    standard input.
    Exits with status 0 if every log was read, else 2.
    """
    if why and output_format == "markdown":
        raise click.UsageError("--why goes with --format text or json.")
    policy = config.policy if config else Policy()
    if config:  # The rules with a pattern are narrowed to the branch as each log is read.
        config = replace(config, rules=(*policy.rules, *config.known_tests_on(branch)))
    is_weighed = base or green or diff or (config and config.known_tests)
    request = Request(job=job, branch=branch, list_matches=why, causes_only=not is_weighed)
    request = replace(request, list_passed=base is not None)
    # The modules and the rules live to the end, and looking through them for garbage takes a tenth of the time.
    gc.set_threshold(50_000, 1, 1)
    change = _read_change(diff) if diff else None
    as_base = replace(request, renames=tuple(change.renames.items()) if change else ())
    witnesses = None if base is None else _read_other("--base", base, policy, as_base)
    passed = [] if green is None else _read_green(green, policy, request)
    unread: list[ExplainedLog] = []

    def logs() -> Iterator[ExplainedLog]:
        for path in paths:
            for log in explain_file(path, policy, request):
                if log.error:
                    unread.append(log)
                    echo(f"{click.style(printable(log.name) + ':', fg='red', bold=True)} {log.error}", err=True)
                yield _weighed(log, config, witnesses, passed, change)

    if output_format == "json":
        _print_json(logs(), why)
    elif output_format == "text":
        _print_text(logs(), why)
    else:
        _print_comment(logs(), config)
    gc.freeze()
    sys.exit(2 if unread else 0)


def _read_change(file: BinaryIO) -> "Change":
    from bot.verdicts.change import Change
    from bot.verdicts.diff import UnreadableDiff, read_diff

    try:
        return Change(read_diff(file.read()))
    except UnreadableDiff as error:
        raise click.BadParameter(printable(str(error)), param_hint="--diff") from None


def _read_green(path: str, policy: Policy, request: Request) -> list[ExplainedLog]:
    """It is taken at its word, since a step that was allowed to fail looks like any other."""
    return _read_other("--green", path, policy, replace(request, failed_parts=()))


def _read_other(option: str, path: str, policy: Policy, request: Request) -> list[ExplainedLog]:
    logs = list(explain_file(path, policy, replace(request, list_matches=False)))
    if all(log.error for log in logs):
        raise click.BadParameter(printable(f"{logs[0].name}: {logs[0].error}"), param_hint=option)
    gc.collect()  # Its pages would otherwise stay in memory beside the next log's.
    return logs


def _weighed(
    log: ExplainedLog,
    config: "Config | None",
    base: list[ExplainedLog] | None,
    green: list[ExplainedLog],
    change: "Change | None",
) -> ExplainedLog:
    if not (base or config or change or log.diagnosis.compared):  # Nothing could give it a verdict.
        return log
    if base:
        gc.collect()  # Weighing can use the memory that the log's pages had.
    from bot.report.offline import weighed
    from bot.rules.config.model import Config

    return weighed(log, config or Config(), base, green, change)


def _print_json(logs: Iterable[ExplainedLog], why: bool) -> None:
    for log in logs:
        click.echo(as_json(log, with_matches=why))


def _print_text(logs: Iterable[ExplainedLog], why: bool) -> None:
    from bot.report.text.terminal import as_text

    for index, log in enumerate(log for log in logs if not log.error):
        echo(("\n" if index else "") + as_text(log, with_matches=why))


def _print_comment(logs: Iterable[ExplainedLog], config: "Config | None") -> None:
    from bot.report.offline import comment_for_logs
    from bot.rules.config.model import Config

    comment = comment_for_logs(list(logs), config or Config())
    # Markdown is UTF-8 whatever the console's code page.
    click.echo(printable(comment).encode())


def explain_file(path: str, policy: Policy, request: Request) -> Iterator[ExplainedLog]:
    if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
        yield from _explain(path, _open_seekable(path), policy, request)
        return
    jobs = jobs_among(_files_under(path))
    if not jobs:
        yield ExplainedLog(path, request.job or path, error="the folder holds no logs")
    for job, names in jobs.items():
        files = [Path(path, name) for name in names]
        log = _open_seekable(files[0]) if len(files) == 1 else spooled(joined(file.open("rb") for file in files))
        yield from _explain(f"{path}:{job}", log, policy, replace(request, job=job))


def _explain(
    name: str, log: AbstractContextManager[BinaryIO], policy: Policy, request: Request
) -> Iterator[ExplainedLog]:
    try:
        with log as file:
            yield from explain_logs(name, file, policy, request)
    except OSError as error:
        yield ExplainedLog(name, request.job or name, error=error.strerror or str(error))
    except UnreadableLog as error:
        yield ExplainedLog(name, request.job or name, error=str(error))


def _files_under(folder: str) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not is_litter(name)]
        paths = (Path(parent, name) for name in files)
        yield from (str(path.relative_to(folder)) for path in paths if path.is_file())


@contextmanager
def _open_seekable(path: str | Path) -> Iterator[BinaryIO]:
    """The diagnosis reads parts of a log twice, so a pipe is spooled to disk."""
    with _open(path) as file:
        if file.seekable() and file.tell() == 0:
            yield file
        else:
            with spooled(blocks_of(file)) as copy:
                yield copy


def _open(path: str | Path) -> AbstractContextManager[BinaryIO]:
    if path != STDIN:
        return Path(path).open("rb")
    if sys.stdin is None:
        raise OSError("standard input is closed")
    return nullcontext(sys.stdin.buffer)
