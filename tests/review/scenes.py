"""Logs and runs for the tests of reviews."""

from tests.standin import actions_log

KEY_ERROR = "KeyError: 'NL'"
VALUE_ERROR = "ValueError: the basket is empty"
_PLACES = {KEY_ERROR: "shop/tax.py:4", VALUE_ERROR: "shop/basket.py:9"}


NO_VERDICT = "### ❌ 1 of 1 check failed, from 1 cause"
NEW = f"{NO_VERDICT}: new in this PR"
ON_BASE = "### ⚠️ 1 of 1 check failed, from 1 cause: already failing on `main`"
FLAKY = "### ⚠️ 1 of 1 check failed, from 1 cause: flaky"


def pytest_log(failed=None, passed=(), retried=None):
    """`failed` and `retried` give each test's error. A retried test passes the second time."""
    failed, retried = failed or {}, retried or {}
    lines = ["=" * 20 + " test session starts " + "=" * 20]
    lines += [f"tests/test_shop.py::{test} PASSED [ 10%]" for test in passed]
    for test, error in retried.items():
        name = f"tests/test_shop.py::{test}"
        lines += [name, *_report(test, error), f"{name} RERUN [ 20%]", f"{name} PASSED [ 20%]"]
    lines += [f"tests/test_shop.py::{test} FAILED [ 50%]" for test in failed]
    if failed:
        lines.append("=" * 20 + " FAILURES " + "=" * 20)
        for test, error in failed.items():
            lines += ["_" * 20 + f" {test} " + "_" * 20, *_report(test, error)]
        lines.append("=" * 20 + " short test summary info " + "=" * 20)
        lines += [f"FAILED tests/test_shop.py::{test} - {error}" for test, error in failed.items()]
    outcome = f"{len(failed)} failed, " if failed else ""
    lines.append("=" * 20 + f" {outcome}{len(passed) + len(retried)} passed in 0.12s " + "=" * 20)
    return actions_log("\n".join(lines), exit_code=int(bool(failed)))


def _report(test, error):
    place = _PLACES.get(error, "shop/other.py:2")
    return [f"tests/test_shop.py:7: in {test}", "    run()", f"{place}: in run", "    work()", f"E   {error}"]


def traceback_log(error=KEY_ERROR, path="/home/runner/work/app/app/shop/tax.py"):
    lines = ["Traceback (most recent call last):", f'  File "{path}", line 4, in rate', "    work()", error]
    return actions_log("\n".join(lines), command="python -m shop")


TAX = pytest_log({"test_tax": KEY_ERROR})
BASKET = pytest_log({"test_basket": VALUE_ERROR})
LOST_RUNNER = actions_log("##[error]The runner has received a shutdown signal.")
MYSTERY = actions_log("frobnicating\nthe frobnicator gave up")


def finished_run(owner, jobs, name="CI", **options):
    """Of a repository or a pull request. `jobs` gives each job's failing log, or None if it passes."""
    with owner.github.lock:  # The server sees all of it or nothing.
        run = owner.run(name, **options)
        for job, log in jobs.items():
            run.job(job).succeed() if log is None else run.job(job).fail(log)
        return run.finish()


def pass_on_rerun(run):
    with run.github.lock:
        for job in run.rerun():
            job.succeed()
        run.finish()


def failing_pull(repo, jobs=None, **options):
    pull = repo.pull(**options)
    finished_run(pull, jobs or {"test": TAX})
    return pull


def jenkins_summary(stages):
    """As the checks plugin writes it, from each failed stage's path and log."""
    return "".join(
        f"### `{path} / Shell Script`\nError in `sh` step, with arguments `./ci.sh`.\n"
        "```\nscript returned exit code 1\n```\n"
        f"<details>\n<summary>Build log</summary>\n\n```\n{log}\n```\n</details>\n\n"
        for path, log in stages.items()
    )


def state(comment):
    return {"❌": "failed", "⏳": "pending", "🚧": "untested", "⚠️": "excused"}[heading(comment).split()[1]]


def untested(title):
    return title.replace("⚠️", "🚧")


def heading(comment):
    return comment.split("\n")[1]


def open_part(comment):
    """What comes before the folded causes."""
    return comment.partition("<details><summary><strong>")[0]
