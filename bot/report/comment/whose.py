"""What an entry says of its verdict: whose failure it is, and how whyred knows."""

from collections.abc import Iterator

from bot.report.comment.markdown import code, link
from bot.report.entries import Entry
from bot.report.reasons import since_it_passed, what_is_missing
from bot.report.strings import count, series
from bot.verdicts.flaky import FLAKY_DAYS
from bot.verdicts.model import Gap, Kind, StandIn, Verdict

EVIDENCE = {
    Kind.NEW: "passed before",
    Kind.UNDECIDED: "seen before",
    Kind.ON_BASE: "same failure there",
    Kind.ELSEWHERE: "same failure there",
    Kind.FLAKY: "seen before",
    Kind.KNOWN: "issue",
}


def name_of(stand_in: StandIn | None, base: str) -> str:
    """A pull request's number is shown as code, which leaves no mention in its timeline."""
    return code(stand_in.name if stand_in else base, 60)


def label(verdict: Verdict, base: str) -> str | None:
    labels = {
        Kind.NEW: "New in this PR",
        Kind.INFRASTRUCTURE: "Infrastructure",
        Kind.ON_BASE: f"Already failing on {name_of(verdict.stand_in, base)}",
        Kind.ELSEWHERE: "Also failing in other PRs",
        Kind.FLAKY: "Flaky",
        Kind.KNOWN: "Known failure",
        Kind.UNSTABLE: "Unstable job",
    }
    return labels.get(verdict.kind)


def sentences(entry: Entry, base: str, *, in_queue: bool) -> Iterator[str]:
    verdict, base = entry.verdict, name_of(entry.verdict.stand_in, base)
    yield from _evidence(entry, base)
    if (stand_in := verdict.stand_in) and stand_in.relation:
        yield f"{link(base, stand_in.url)} is {stand_in.relation}"
    if verdict.others:
        pulls = series([link(code(f"#{other.number}"), other.url) for other in verdict.others])
        yield f"It failed in the same way in {pulls}, within the last day"
    if missing := what_is_missing(verdict, base):
        is_outage = verdict.gap is Gap.LOOKS_LIKE_OUTAGE
        how = "Queue the pull request again" if in_queue else "Re-run the job, or comment `/whyred retry`,"
        retry = f". {how} to find out" if is_outage else ""
        yield f"{'Not excused' if verdict.kind is Kind.NEW else 'No verdict'}: {missing}{retry}"


def _evidence(entry: Entry, base: str) -> Iterator[str]:
    verdict = entry.verdict
    match verdict.kind:
        case kind if kind is Kind.NEW or verdict.base_pass:
            job = "This job" if len(entry.jobs) == 1 else code(entry.jobs[0].label, 120)
            test = "This test" if len(entry.tests) < 2 else code(entry.tests[0])
            passed = link(f"passed on {base}", verdict.base_pass.url if verdict.base_pass else verdict.url)
            yield f"{test if verdict.by_test else job} {passed}{since_it_passed(verdict, code)}"
        case Kind.ON_BASE if verdict.fixed_url:
            since = link("has passed there since", verdict.fixed_url)
            yield f"It {link(f'failed on {base} too', verdict.url)} and {since}, so update your branch"
        case Kind.ON_BASE:
            since = f", where the workflow has failed since {code(verdict.red_since[:7])}" if verdict.red_since else ""
            yield f"It {link(f'fails in the same way on {base}', verdict.url)}{since}"
        case Kind.UNDECIDED if verdict.url:
            yield f"Outside this PR {link('it has failed', verdict.url)} and then passed"
        case Kind.FLAKY if verdict.out_of:
            runs = count(verdict.out_of, "run")
            latest = link("most recently here", verdict.url)
            yield f"It failed {verdict.times} of the last {runs} on the default branch, {latest}"
        case Kind.FLAKY:
            times = "once" if verdict.times == 1 else count(verdict.times, "time")
            latest = link("most recently here" if verdict.times > 1 else "here", verdict.url)
            yield f"Outside this PR it failed and then passed {times} in the last {FLAKY_DAYS} days, {latest}"
        case Kind.KNOWN:
            until = entry.cause.known and entry.cause.known.until
            issue = f", and {link('an issue tracks it', verdict.url)}" if verdict.url else ""
            yield f"This repository's rules list it as known{f' until {until}' if until else ''}{issue}"
