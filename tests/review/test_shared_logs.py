"""The first user's four logs, through the App."""

from tests.review.scenes import failing_pull, heading, jenkins_summary
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

LOGS = SHARED / "logs"
DDP_TEST = "test_ddp_apply_optim_in_backward"
ONE_CAUSE = "### ❌ 1 of 1 check failed, from 1 cause"


def jenkins_output():
    """The file is the check's page. This is the Markdown behind it."""
    page = (LOGS / "jenkins-check.txt").read_text()
    log = page[page.index("Build log truncated.") : page.rindex("\nTests / Test Distributed")]
    return jenkins_summary({"Tests / Test Distributed / Test Distributed / Run pytorch_distributed_2": log})


def test_ddp_tolerance(new_repo, comment_on):
    file = "torch/testing/_internal/distributed/distributed_test.py"
    repo = new_repo(files={file: ""}, config='paths: {"*/site-packages/torch/": torch/}')
    comment = comment_on(failing_pull(repo, {"test": LOGS / "ddp-tolerance.txt"}))
    assert heading(comment) == ONE_CAUSE
    assert "```text\nAssertionError: Tensor-likes are not close!\n```" in comment
    assert DDP_TEST in comment
    assert "on ranks 0-1" in comment
    assert f"{file}#L4862)" in comment
    assert "comes from the log, so read it first):\n```sh\nPYTORCH_TEST_WITH_ROCM=1 python test/" in comment
    assert "Greatest absolute difference" in comment


def test_gpu_leak(repo, comment_on):
    comment = comment_on(failing_pull(repo, {"test": LOGS / "actions-gpu-leak.txt"}))
    assert heading(comment) == ONE_CAUSE
    assert "```text\nRuntimeError: CUDA driver API confirmed a leak" in comment
    assert "58 tests in 8 files" in comment
    assert "1 flaky test passed on retry" in comment
    assert "test_dropout_backward" in comment
    assert "```sh\n" in comment
    assert "Unable to locate credentials" not in comment


def test_torchrun(repo, comment_on):
    comment = comment_on(failing_pull(repo, {"train": LOGS / "torchrun-eight-ranks.txt"}))
    assert heading(comment) == ONE_CAUSE
    assert "```text\nZeroDivisionError: division by zero\n```" in comment
    assert "src/demo_torch_error.py:8" in comment
    assert "on ranks 0-7" in comment
    assert comment.count("Traceback") == 1
    assert "ChildFailedError" not in comment


def test_jenkins_check(repo, comment_on):
    pull = repo.pull()
    pull.check(summary=jenkins_output())
    comment = comment_on(pull)
    assert heading(comment) == ONE_CAUSE
    assert DDP_TEST in comment
    assert "`Jenkins / Tests / Test Distributed / Run pytorch_distributed_2`" in comment
    assert "the log is truncated" in comment
    assert "test_monitored_barrier_allreduce_hang" not in comment


def test_one_test_seen_from_two_places_is_one_entry(repo, comment_on):
    pull = failing_pull(repo, {"test": LOGS / "ddp-tolerance.txt"})
    pull.check(summary=jenkins_output())
    comment = comment_on(pull)
    assert heading(comment) == "### ❌ 2 of 2 checks failed, from 1 cause"
    assert "joined by the test's name" in comment
