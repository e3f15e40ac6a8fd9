"""`whyred action`. It reads no .env file, and imports none of the server's libraries, which the Action leaves out."""

import asyncio
import json
import math
import sys
from typing import Any, NoReturn

import click

from bot.action.review import act
from bot.action.runner import Runner, annotation, inert_line
from bot.ci_settings import BadSetting, read_settings
from bot.cli.remarks import remark_on_trouble
from bot.cli.terminal import echo
from bot.github.errors import GitHubError, MissingPermission, Throttled
from bot.github.webhooks import MalformedDelivery
from bot.report.comment.markdown import sentence


@click.command()
def action() -> None:
    """Review a pull request from inside a GitHub workflow.

    Reads GITHUB_TOKEN, GITHUB_EVENT_NAME, GITHUB_EVENT_PATH, GITHUB_REPOSITORY and GITHUB_API_URL. Writes the comment,
    GITHUB_STEP_SUMMARY and GITHUB_OUTPUT. Exits with status 0 whatever CI did, and 1 if it could not look.
    """
    remark_on_trouble(lambda text: echo(inert_line(text)))
    try:
        runner = read_settings(Runner)
        asyncio.run(act(runner, _payload(runner), echo))
    except BadSetting as error:
        _fail(str(error))
    except MalformedDelivery as error:
        _fail(f"GITHUB_EVENT_PATH: {error}")
    except GitHubError as error:
        runner.summarise(f"> {sentence(_explain(error))}")
        runner.give_outputs(None)
        _fail(_explain(error))


def _payload(runner: Runner) -> Any:
    try:
        return json.loads(runner.event_path.read_bytes())
    except (OSError, ValueError) as error:
        _fail(f"GITHUB_EVENT_PATH cannot be read: {error}")


def _explain(error: GitHubError) -> str:
    if isinstance(error, MissingPermission) and error.permission:
        return f"Add `{error.permission.replace('_', '-')}` under `permissions:` in the workflow. {error}"
    if isinstance(error, Throttled):
        return f"This repository's workflows have used up GitHub's rate limit for {math.ceil(error.after / 60)} min."
    return str(error)


def _fail(message: str) -> NoReturn:
    echo(annotation("error", message))
    sys.exit(1)
