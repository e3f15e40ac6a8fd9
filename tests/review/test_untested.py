"""An old failure must not pass a change as tested."""

from pathlib import Path

import pytest

from tests.review.scenes import (
    BASKET,
    ON_BASE,
    TAX,
    VALUE_ERROR,
    failing_pull,
    finished_run,
    heading,
    open_part,
    pytest_log,
    state,
)

PAIRS = Path(__file__).parents[1] / "pairs"


def run_with(owner, lint, *, passed=(), skipped=(), steps=None, **options):
    """`steps` are those after `lint`'s own, each with its conclusion when all goes well."""
    with owner.github.lock:
        run = owner.run(**options)
        job = run.job("lint")
        job.fail(lint, skipping=steps or ()) if lint else job.succeed(later=steps)
        for name in passed:
            run.job(name).succeed()
        for name in skipped:
            run.job(name).skip()
        return run.finish()


@pytest.fixture
def on_broken_base(repo, comment_on):
    def comment(**how):
        run_with(repo, TAX, **how)
        run_with(pull := repo.pull(), TAX, **how)
        return comment_on(pull)

    return comment


def test_jobs_behind_an_old_failure_are_named_in_the_open(repo, on_broken_base):
    run_with(repo.pull(), None, passed=["test (3.12)", "build"], skipped=["pages"])
    comment = on_broken_base(skipped=["test (${{ matrix.python }})", "build", "pages"])
    assert heading(comment) == "### 🚧 1 of 1 check failed, from 1 cause: already failing on `main`"
    assert "`test (${{ matrix.python }})` and `build` did not run. Wait for a fix on `main`" in open_part(comment)
    assert "pages" not in comment


def test_steps_behind_an_old_failure_count_but_uploads_do_not(repo, on_broken_base):
    steps = {"Run pytest": "success", "Upload coverage": "success", "Push the image": "skipped"}
    run_with(repo.pull(), None, steps=steps)
    assert "not fully tested: `Run pytest` did not run." in on_broken_base(steps=steps)


def test_a_job_that_never_runs_for_pull_requests_does_not_stand_in_the_way(repo, on_broken_base):
    run_with(repo, None, passed=["pages"])
    run_with(repo.pull(), None, skipped=["pages"])
    repo.commit()
    assert heading(on_broken_base(skipped=["pages"])) == ON_BASE


@pytest.mark.parametrize(
    ("job", "expected"), [("deploy", "excused"), ("ci-ok", "excused"), ("release-build", "untested")]
)
def test_with_no_green_pull_request_only_a_name_lets_a_job_off(on_broken_base, job, expected):
    assert state(on_broken_base(skipped=[job])) == expected


def test_a_job_that_one_green_run_skipped_for_its_paths_still_counts(repo, on_broken_base):
    run_with(repo.pull(), None, passed=["backend"])
    run_with(repo.pull(), None, skipped=["backend"])
    assert state(on_broken_base(skipped=["backend"])) == "untested"


@pytest.mark.parametrize(("why", "advice"), [("fail-fast", "Wait for a fix on `main`"), ("person", "Re-run the jobs.")])
def test_a_cancelled_job_is_not_tested(repo, comment_on, why, advice):
    finished_run(repo, {"test (linux)": TAX})
    pull = repo.pull()
    with repo.github.lock:
        run = pull.run()
        run.job("test (linux)").fail(TAX)
        run.job("test (macos)").cancel(why)
        run.job("test (windows)").cancel(why)
        run.finish()
    comment = comment_on(pull)
    assert state(comment) == "untested"
    assert f"the rest of `test (macos)` and `test (windows)` did not run. {advice}" in comment


def test_a_base_that_has_been_mended_calls_for_an_update(repo, comment_on):
    run_with(repo, TAX, skipped=["test"])
    pull = repo.pull()
    with repo.github.lock:
        run_with(pull, TAX, skipped=["test"])
        repo.commit()
        run_with(repo, None, passed=["test"])
    assert "`test` did not run. Update the branch" in comment_on(pull)


def test_nothing_is_excused_while_a_check_runs(repo, comment_on):
    finished_run(repo, {"test": TAX})
    pull = repo.pull()
    other = pull.run("Other").job("build")
    finished_run(pull, {"test": TAX})
    assert state(comment_on(pull)) == "pending"
    other.succeed().run.finish()
    assert state(comment_on(pull)) == "excused"


def test_an_unstable_job_does_not_pass_the_jobs_behind_it(new_repo, comment_on):
    pull = failing_pull(new_repo(config="unstable: {jobs: [lint]}"))
    assert state(comment_on(pull)) == "failed"
    pull.push()
    run_with(pull, TAX, skipped=["test"])
    assert "🚧 Only unstable jobs failed" in comment_on(pull)
    assert "`test` did not run" in comment_on(pull)


def test_an_old_failure_in_the_queue_does_not_hide_a_new_one_on_the_head(repo, comment_on):
    finished_run(repo, {"test": TAX})
    pull = failing_pull(repo, {"unit": BASKET})
    run = pull.enqueue()
    run.job("test").fail(TAX)
    run.finish()
    comment = comment_on(pull)
    assert state(comment) == "failed"
    assert VALUE_ERROR in open_part(comment)


@pytest.mark.parametrize(("name", "expected"), [("tox-whole", "excused"), ("tox-commands", "untested")])
def test_the_last_green_log_shows_what_a_task_runner_had_left(repo, comment_on, name, expected):
    green, base, log = (PAIRS / "masked" / f"{name}{end}.log" for end in (".green", ".base", ""))
    with repo.github.lock:
        run = repo.pull().run()
        run.job("test").succeed(green.read_text())
        run.finish()
    finished_run(repo, {"test": base})
    comment = comment_on(failing_pull(repo, {"test": log}))
    assert state(comment) == expected
    assert ("`pytest -q test_z.py` did not run" in comment) == (expected == "untested")


@pytest.mark.parametrize(("green_on_main", "expected"), [(True, "untested"), (False, "excused")])
def test_a_log_that_looks_whole_is_held_to_the_base_branchs_green_one(repo, comment_on, green_on_main, expected):
    with repo.github.lock:
        green = repo.run() if green_on_main else repo.pull().run()
        green.job("test").succeed(pytest_log(passed=["test_tax", "test_basket"]))
        green.finish()
    repo.commit()
    finished_run(repo, {"test": TAX})
    comment = comment_on(failing_pull(repo))
    assert state(comment) == expected
    assert ("1 of the usual 2 tests may not have run" in comment) == green_on_main
