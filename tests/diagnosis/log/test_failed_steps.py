"""Only the step that failed the job is evidence."""

import datetime

from bot.diagnosis.request import Request
from tests.diagnosis.jobs import actions_job, explain, messages, step, traceback

REAL, DECOY = traceback("KeyError: 'NL'"), traceback("ValueError: a decoy")


def minute(number):
    start = datetime.datetime(2026, 3, 4, 10, number, tzinfo=datetime.UTC)
    return Request(failed_step=(start, start + datetime.timedelta(seconds=59)))


def test_steps_before_and_after_are_not_evidence():
    log = actions_job(
        step("./prepare", DECOY, exit_code=0), step("./check", REAL), step("./metrics", DECOY, exit_code=0)
    )
    diagnosis = explain(log)
    assert [cause.message for cause in diagnosis.causes] == ["KeyError: 'NL'"]
    assert diagnosis.step == "./check"


def test_the_echoed_script_is_not_evidence():
    log = actions_job(step("./check\necho 'error: the disk is on fire'", "the totals are not up to date\n"))
    assert messages(log) == ["the totals are not up to date"]


def test_a_step_that_fails_in_the_aftermath_is_passed_over():
    upload = "##[group]Run actions/upload-artifact@v4\n##[endgroup]\n##[error]No files were found\n"
    assert messages(actions_job(step("./check", REAL), upload, step("exit 1", ""))) == ["KeyError: 'NL'"]


def test_the_api_says_which_of_two_failed_steps_counts():
    log = actions_job(step("./first", REAL), step("./second", DECOY))
    assert messages(log, minute(0)) == ["KeyError: 'NL'"]
    assert messages(log, minute(1)) == ["ValueError: a decoy"]


def test_several_failed_steps_are_told_in_the_order_in_which_they_ran():
    log = actions_job(step("./first", REAL), step("cp a b && ./second", traceback("OSError: no pages")))
    assert messages(log) == ["KeyError: 'NL'", "OSError: no pages"]


def test_clean_up_with_a_firm_error_is_not_passed_over():
    log = actions_job(step("./first", REAL), step("cat server.log", traceback("OSError: no pages")))
    assert messages(log) == ["KeyError: 'NL'", "OSError: no pages"]


def test_a_script_that_crashed_before_the_tests_ran_is_taken_to_be_optional():
    diagnosis = explain(actions_job(step("./optional", DECOY), step("pytest", "FAILED a.py::test_a - OSError: full\n")))
    assert [cause.message for cause in diagnosis.causes] == ["OSError: full"]
    assert [each.was_tolerated for each in diagnosis.steps] == [True, False]


def test_a_job_that_passed_has_no_cause():
    assert messages(actions_job(step("./check", DECOY, exit_code=0))) == []


def test_a_log_that_just_stops_is_read_from_its_last_step():
    assert messages(step("./first", DECOY, exit_code=0) + step("./second", REAL, exit_code=0)) == ["KeyError: 'NL'"]


def test_gh_run_view():
    log = actions_job(step("./prepare", DECOY, exit_code=0), step("./check", REAL))
    assert messages("".join(f"test (3.12)\tRun checks\t{line}\n" for line in log.splitlines())) == ["KeyError: 'NL'"]


def test_azure_pipelines():
    log = (
        f"##[section]Starting: Prepare\n{DECOY}##[section]Finishing: Prepare\n"
        f"##[section]Starting: Check\n{REAL}##[error]Bash exited with code '1'.\n##[section]Finishing: Check\n"
        f"##[section]Starting: Tidy\n{DECOY}##[section]Finishing: Tidy\n"
    )
    assert (messages(log), explain(log).step) == (["KeyError: 'NL'"], "Check")


def test_travis_reports_each_failed_command():
    log = (
        f'$ ./prepare\n{DECOY}The command "./prepare" exited with 0.\n'
        f'$ ./check\n{REAL}The command "./check" exited with 1.\n'
        f'$ ./docs\n{traceback("OSError: no pages")}The command "./docs" exited with 1.\n'
        f"$ ./tidy\n{DECOY}\nDone. Your build exited with 1.\n"
    )
    assert messages(log) == ["KeyError: 'NL'", "OSError: no pages"]


def test_jenkins_reads_the_last_stage_that_ran():
    log = (
        f"[Pipeline] {{ (Prepare)\n{DECOY}[Pipeline] }}\n[Pipeline] {{ (Check)\n{REAL}[Pipeline] }}\n"
        '[Pipeline] { (Deploy)\nStage "Deploy" skipped due to earlier failure(s)\n'
        f"[Pipeline] {{ (Declarative: Post Actions)\n{DECOY}[Pipeline] End of Pipeline\n"
        "ERROR: script returned exit code 1\nFinished: FAILURE\n"
    )
    assert (messages(log), explain(log).step) == (["KeyError: 'NL'"], "Check")
