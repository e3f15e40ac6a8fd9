"""Says what became of each marked line, for `explain --why`."""

from bot.diagnosis.finding import Finding
from bot.diagnosis.marks import ERROR_ROLES, Mark
from bot.diagnosis.quoting import Quoter
from bot.diagnosis.result import Line, Match
from bot.diagnosis.scan import Scan
from bot.rules.rule import Role, Weight

_BY_ROLE = {
    Role.WRAPPER: "it only reports another failure",
    Role.SYMPTOM: "it follows from another failure",
    Role.NOISE: "it is noise",
    Role.RECOVERED: "it shows that the program outlived the error before it",
    Role.TEST_FAIL: "it names a failed test",
    Role.TEST_RETRY: "it names a test that was run again",
    Role.TEST_SKIP: "it names a skipped test",
    Role.TEST_REPORT: "it opens a failed test's report",
    Role.BOUNDARY: "it ends a section",
    Role.SUCCESS: "it shows that something succeeded",
    Role.REPRODUCE: "it gives a command to reproduce a failure",
    Role.TRUNCATED: "it says that the log is cut short",
}


def matches_of(scans: list[Scan], groups: list[list[Finding]], quoter: Quoter) -> tuple[Match, ...]:
    if not any(scan.marks for scan in scans):
        return ()
    won: dict[Mark, str] = {}
    for position, group in enumerate(groups, 1):
        for failure in (each for finding in group for each in (finding.failure, *finding.siblings)):
            won[failure.marks[0]] = f"it is part of cause {position}"
        won[group[0].failure.marks[0]] = f"it names cause {position}"
    return tuple(
        Match(
            rule=mark.rule.id,
            role=mark.rule.role.value,
            line=Line(mark.line, quoter.line(mark.line)),
            won=mark in won,
            outcome=won.get(mark) or _why_it_lost(mark, scan),
        )
        for scan in scans
        for mark in scan.marks
    )


def _why_it_lost(mark: Mark, scan: Scan) -> str:
    if mark.outcome and (mark.rule.role is Role.CAUSE or mark.rule.role not in ERROR_ROLES):
        return mark.outcome
    if mark.rule.role in _BY_ROLE:
        return _BY_ROLE[mark.rule.role]
    if scan.scope.failed is False:
        return "the job passed"
    if any(test.failure and mark in test.failure.marks for test in scan.flaky_tests[:100]):
        return "its test passed on a retry"
    if mark.line < max(scan.last_success, scan.last_pass):
        return "the step carried on after it"
    if mark.rule.weight is Weight.HINT:
        return "it is only a hint, and there is better evidence"
    return "another error explains the step's failure better"
