"""Tells whether a failed step's script did any work, from the runner's echo of it at the head of the step."""

import re

from bot.verdicts.job import ScriptKind

_LONGEST = 20_000
_SHELL = "\nshell: "
_DECORATION = re.compile(r"(?m)^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z |\x1b\[[\d;]*m|\r")
_RESULT = re.compile(r"""(?i)["'](?:failure|cancelled)["' ,]|[=:] ?(?:failure|cancelled)\b|= *["']?success\b""")
_QUOTED = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*"|(?<!\S)#[^\n]*""", re.DOTALL)
_SUBSTITUTION = re.compile(r"\$\((?!\(|echo )|`")
_CASE_PATTERN = re.compile(r"(?m)(?:^|(?<=;;)|(?<= in ))[ \t]*[\w|*]+\)")
_COMMAND_END = re.compile(r"&&|\|\||;|\n|\$\((?!\()")
_LEAD = re.compile(r"\s*(?:(?:if|then|elif|else|do|while|!|\{|\w+=(?:\([^)]*\)|\S*))(?:\s+|$))*")
_IDLE_COMMAND = re.compile(
    r"$|(?:echo|printf|exit|true|false|set|read|case|esac|fi|done|export|declare)\b|[}(:]"
    r"|for (?!.*[*/])"
    r"|(?:test|\[\[?) (?!(?:.* )?-[defrswxL] )"
    r"|(?:jq|grep) .*(?:<<<|--null-input| -n )"
    r"|\S+ (?:[!=]?=|-eq|-ne) "  # The rest of a condition, after `&&` or `||`.
)
_FILTER = re.compile(r"\s*(?:jq|grep|tee|tr|wc|while read)\b")


def failed_script(log: bytes) -> ScriptKind:
    """The steps before it count too, since it may only pass on what one of them found."""
    before, has_failed, _ = log.partition(b"]Process completed with exit code")
    steps = before.split(b"##[group]Run ")[1:]
    if not (has_failed and steps) or any(b"##[error]" in step for step in steps[:-1]):
        return ScriptKind.WORKS
    heads = [step.partition(b"##[endgroup]")[0] for step in steps]
    if sum(map(len, heads)) > _LONGEST:
        return ScriptKind.WORKS
    *earlier, last = (_DECORATION.sub("", head.decode(errors="replace")) for head in heads)
    if not all(_is_idle(_script_in(head)) for head in (*(each for each in earlier if _SHELL in each), last)):
        return ScriptKind.WORKS
    return ScriptKind.READS_RESULTS if _RESULT.search(last) else ScriptKind.IDLES


def _script_in(head: str) -> str:
    title, _, echoed = head.partition(_SHELL)[0].partition("\n")
    return echoed.strip() or title


def _is_idle(script: str) -> bool:
    def blank(found: re.Match[str]) -> str:
        if found[0].startswith("#"):
            return ""
        runs_something = found[0].startswith('"') and _SUBSTITUTION.search(found[0].replace("\\`", ""))
        return "\nprogram\n" if runs_something else "Q"

    bare = _CASE_PATTERN.sub("", _QUOTED.sub(blank, script.replace("\\\n", " ")))
    pipelines = (each.split("|") for each in _COMMAND_END.split(bare))
    return all(
        _IDLE_COMMAND.match(_LEAD.sub("", first, count=1)) and all(map(_FILTER.match, rest))
        for first, *rest in pipelines
    )
