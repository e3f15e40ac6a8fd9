"""How many of the lines that explain a failure does `whyred why` give an agent, and for how many tokens?

.venv/bin/python -m benchmarks.context
"""

import re
import sys

from click import unstyle

from benchmarks.accuracy import CORPUS, all_cases
from bot.diagnosis import Policy, diagnose
from bot.diagnosis.browse import LogBrowser
from bot.diagnosis.read import decode
from bot.report.model import Report
from bot.report.text.answer import BYTES_PER_TOKEN, Answer, within_budget
from bot.report.text.answer_forms import as_text
from bot.verdicts.base import Comparison
from bot.verdicts.commit import Tally
from bot.verdicts.job import FailedJob, Reading
from bot.verdicts.judge import judge

BUDGETS = (1000, 4000)
LABELS_PER_LOG = 20
TAIL = 500
NUMBERED = re.compile(r"^(?:  [> ] +\d+ │|\d+\|)", re.MULTILINE)


def texts(lines) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(line.split()) for line in lines))))


def measure(case: dict) -> dict[str, tuple[int, int, int]]:
    """For each way of reading: the labelled lines that it holds whole, how many there are, and its bytes."""
    path = CORPUS / case["log"]
    diagnosis = diagnose(path)
    url = "https://github.com/acme/app/actions/runs/12345678901/job/34567890123"
    job = FailedJob(name="test", reading=Reading(diagnosis=diagnosis), url=url)
    report = Report(tally=Tally(failed=1), sha="0" * 40, judgements=(judge(Comparison(job)),))
    with decode.opened(path) as opened:
        log = LogBrowser(opened.file, Policy())
        numbers = (number for first, last in case["lines"] for number in range(first, min(last, log.length) + 1))
        labelled = texts(log.line(number).text for number in numbers)[:LABELS_PER_LOG]
        tail = texts(log.line(number).text for number in range(max(1, log.length - TAIL + 1), log.length + 1))
        held = {f"The last {TAIL} lines": (tail, len(b"".join(path.read_bytes().splitlines(True)[-TAIL:])))}
        for budget in BUDGETS:
            answer = Answer("acme/app#1", report, {job: log.most_telling(diagnosis)})
            text = unstyle(within_budget(answer, as_text, budget))
            held[f"whyred why --budget {budget}"] = texts(NUMBERED.sub("", text).split("\n")), len(text.encode())
    return {way: (len(set(labelled) & set(lines)), len(labelled), size) for way, (lines, size) in held.items()}


def main() -> None:
    if not CORPUS.exists():
        sys.exit(f"This benchmark needs {CORPUS}")
    cases = [case for case in all_cases() if case["set"] == "logdx"]
    results = [measure(case) for case in cases]
    for way in results[0]:
        found, labelled, size = map(sum, zip(*(result[way] for result in results), strict=True))
        tokens = size // BYTES_PER_TOKEN // len(cases)
        print(f"{way:26} {found / labelled:6.1%} ({found}/{labelled}) in {tokens:,} tokens a log")


if __name__ == "__main__":
    main()
