"""One trial of the playground, in a child process: its JSON in, and pieces of the page out."""

import errno
import io
import json
import os
import resource
from contextlib import suppress
from typing import Any, Literal

import nh3
from cmarkgfm import Options, github_flavored_markdown_to_html
from pydantic import Base64Bytes, BaseModel, ValidationError

from bot.diagnosis import UnreadableLog
from bot.diagnosis.new_rule import PLACEHOLDER_TITLE, NoRule, line_of, with_new_rule
from bot.diagnosis.read import decode
from bot.diagnosis.request import Request
from bot.diagnosis.rule_check import faults_for_author
from bot.report.explain import ExplainedLog, explain_logs
from bot.report.offline import comment_for_logs
from bot.report.strings import count
from bot.rules.budget import OutOfTime
from bot.rules.config.load import load_config
from bot.rules.policy import Policy
from bot.web.playground.chosen_line import Selection, text_for_rule
from bot.web.templating import templates

_LINES_PER_OUTCOME = 3
_MAX_UNPACKED_BYTES = 256 * 1024**2


class Trial(BaseModel):
    name: str = "build"
    log: Base64Bytes = b""
    config: str = ""
    rule_from: Selection | Literal["cause"] | None = None
    """Asks for the config with one more rule, in place of a diagnosis."""


def answer(trial: Trial, rule_seconds: float) -> dict[str, Any]:
    parts: Any = templates.get_template("playground_results.html").module
    loaded = load_config(trial.config)
    faults = faults_for_author(loaded)
    if not trial.log:
        nothing = parts.empty("Paste a log, or drop a file anywhere on this page.")
        return {"summary": "No log yet", "comment": nothing, "matches": "", "faults": parts.faults(faults)}

    request = Request(list_matches=True, rule_seconds=rule_seconds)
    logs = _explained(trial, loaded.or_fallback(None), request)
    if len(logs) == 1 and logs[0].error:
        reason = parts.empty(f"{trial.name} cannot be read: {logs[0].error}.")
        return {"error": "No log to diagnose", "comment": reason, "faults": parts.faults(faults)}
    comment = comment_for_logs(logs, loaded.config)
    may_jump = len(logs) == 1 and _keeps_its_lines(trial.log)
    return {
        "summary": _summary(logs) + (", by the built-in rules alone: the config has faults" if loaded.faults else ""),
        "comment": _as_github_shows(comment),
        "matches": parts.matches(logs, _LINES_PER_OUTCOME, may_jump),
        "cause_lines": [cause.line for cause in logs[0].diagnosis.causes if cause.line] if may_jump else [],
        "faults": parts.faults(faults),
    }


def answer_with_rule(trial: Trial, chosen: Selection | Literal["cause"], rule_seconds: float) -> dict[str, str]:
    policy = load_config(trial.config).or_fallback(None)
    if not policy.quote_logs:
        return {"error": "No rule was made: mend the config first, since its redact patterns cannot be read."}
    request = Request(rule_seconds=rule_seconds)
    try:
        if isinstance(chosen, Selection):
            text = text_for_rule(trial.log, chosen, policy, request)
        else:
            text = _line_of_first_cause(_explained(trial, policy, request))
        return {"config": with_new_rule(trial.config, text), "title": PLACEHOLDER_TITLE}
    except (NoRule, UnreadableLog) as reason:
        return {"error": f"No rule was made: {reason}."}
    except OutOfTime:
        return {"error": "No rule was made: the config's prefixes take too long on this log."}


def _line_of_first_cause(logs: list[ExplainedLog]) -> str:
    for log in logs:
        for cause in log.diagnosis.causes:
            if cause.line:
                return line_of(cause)
    raise NoRule("first put the cursor on a line of the log, or select a part of one")


def _keeps_its_lines(log: bytes) -> bool:
    """Whether the diagnosis numbers lines as the editor does. It does not in JSON, or where line breaks were lost."""
    with decode.decoded(log) as shown, suppress(UnreadableLog), decode.opened(shown.file) as read:
        return read.file is shown.file
    return False


def _explained(trial: Trial, policy: Policy, request: Request) -> list[ExplainedLog]:
    try:
        return list(explain_logs(trial.name, io.BytesIO(trial.log), policy, request))
    except OSError as error:
        too_large = f"it unpacks to more than the playground's limit of {_MAX_UNPACKED_BYTES // 1024**2} MiB"
        return [ExplainedLog(trial.name, trial.name, error=too_large if error.errno == errno.EFBIG else error.strerror)]


def _summary(logs: list[ExplainedLog]) -> str:
    return count(len({cause.fingerprint for log in logs for cause in log.diagnosis.causes}), "cause")


def _as_github_shows(markdown: str) -> str:
    """Titles, advice and the footer may hold any HTML. GitHub sanitises it, and so must we."""
    html = github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_HARDBREAKS)
    return nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS - {"img"},
        attributes={"a": {"href"}, "details": {"open"}},
        set_tag_attribute_values={"a": {"target": "_blank"}},  # Leaving the page would lose what was typed.
    )


def run(body: bytes, rule_seconds: float) -> bytes | None:
    """In a process that is thrown away afterwards. None if the body is no trial."""
    os.nice(7)  # Real pull requests come first.
    resource.setrlimit(resource.RLIMIT_FSIZE, (_MAX_UNPACKED_BYTES, _MAX_UNPACKED_BYTES))
    try:
        trial = Trial.model_validate_json(body)
    except ValidationError:
        return None
    return json.dumps(
        answer_with_rule(trial, trial.rule_from, rule_seconds) if trial.rule_from else answer(trial, rule_seconds)
    ).encode()
