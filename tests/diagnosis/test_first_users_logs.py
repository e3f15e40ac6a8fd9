"""The four PyTorch logs in the shared folder, as they were pasted and with their line breaks restored."""

import re

import pytest

from bot.diagnosis import diagnose
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared


@pytest.fixture(params=["as pasted", "restored"])
def read(request):
    def read(name, line_start=None):
        log = (SHARED / "logs" / name).read_bytes()
        if request.param == "restored" and line_start:
            log = re.sub(rb" (?=%b)" % line_start, b"\n", log)
        return diagnose(log)

    return read


def test_ddp_tolerance(read):
    [cause] = read("ddp-tolerance.txt").causes
    assert (cause.category, cause.message) == ("test", "AssertionError: Tensor-likes are not close!")
    assert cause.tests == ("TestDistBackendWithSpawn.test_ddp_apply_optim_in_backward",)
    assert cause.ranks == (0, 1)
    assert str(cause.location).endswith("distributed_test.py:4862")
    assert cause.reproduce.startswith("PYTORCH_TEST_WITH_ROCM=1 python test/")
    assert cause.reproduce_is_quoted
    assert re.search("Mismatched elements.*allowed", repr(cause.excerpt))


def test_gpu_leak(read):
    diagnosis = read("actions-gpu-leak.txt", rb"\d{4}-\d\d-\d\dT[\d:.]{16}Z ")
    [cause] = diagnosis.causes
    assert cause.message.startswith("RuntimeError: CUDA driver API confirmed a leak")
    assert len(cause.tests) == 58
    assert len({test.partition("::")[0] for test in cause.tests}) == 8
    assert "PYTORCH_TEST_CUDA_MEM_LEAK_CHECK=1 python test/" in cause.reproduce
    [flaky] = diagnosis.flaky
    assert flaky.name.endswith("DistElementwiseOpsTest::test_dropout_backward")


def test_jenkins_check(read):
    diagnosis = read("jenkins-check.txt")
    [cause] = diagnosis.causes
    [test] = cause.tests
    assert (cause.category, diagnosis.truncated) == ("test", True)
    assert test.endswith("::test_ddp_apply_optim_in_backward")


def test_torchrun(read):
    [cause] = read("torchrun-eight-ranks.txt", rb"\[rank\d\]:|[WE]0526 |torch\.distributed\.elastic").causes
    assert (cause.category, cause.message) == ("runtime", "ZeroDivisionError: division by zero")
    assert (str(cause.location), cause.ranks) == ("src/demo_torch_error.py:8", tuple(range(8)))
    assert repr(cause.excerpt).count("Traceback") == 1
