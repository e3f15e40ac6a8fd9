import dataclasses
import io

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.diagnosis import UnreadableLog, diagnose
from bot.diagnosis.engine import diagnose_lines
from bot.diagnosis.log.lines import Log
from bot.diagnosis.request import Request
from bot.rules.packs import builtin_rules
from bot.rules.policy import Policy
from tests.diagnosis.jobs import RECORDINGS

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)

recordings = st.sampled_from(sorted(RECORDINGS.glob("*/*.log"))).map(lambda path: path.read_bytes())
FRAMING = ["##[group]Run x", "##[endgroup]", "##[error]", "[Pipeline] { (x)", "Finished: FAILURE", "$ x", "[rank1]:"]
lines = st.one_of(
    st.sampled_from([text for rule in builtin_rules() for text in rule.examples.match]).map(str.encode),
    st.sampled_from(FRAMING).map(str.encode),
    st.binary(max_size=20),
)
jumbles = st.lists(st.tuples(lines, st.sampled_from([b"\n", b"\n", b"\n", b"", b"\r"])), max_size=40).map(
    lambda parts: b"".join(line + end for line, end in parts)
)


@settings(quick, max_examples=600)
@given(jumbles)
@example(b"error: expect(received).toBe(expected)\nactions/upload-artifact@v4\n    --- FAIL: TestRound/half (0.00s)")
def test_any_bytes_give_a_well_formed_answer(log):
    try:
        diagnosis = diagnose(log, request=Request(list_matches=True, list_passed=True))
    except UnreadableLog:
        return
    for cause in diagnosis.causes:
        numbers = [line.number for line in cause.excerpt]
        assert cause.line in numbers
        assert numbers == sorted(set(numbers))
        assert len(numbers) <= 20
        assert len(cause.fingerprint) >= 32


@quick
@given(recordings, st.randoms(use_true_random=False), st.booleans(), st.booleans())
def test_colour_timestamps_and_crlf_change_nothing(log, random, stamped, crlf):
    def dressed(line):
        cut = random.randint(0, len(line)) if line.isascii() and b"\x1b" not in line else 0
        stamp = b"2026-03-04T10:27:05.7636341Z " if stamped else b""
        return stamp + line[:cut] + b"\x1b[1;31m" + line[cut:] + b"\x1b[0m" + (b"\r\n" if crlf else b"\n")

    found, plain = diagnose(b"".join(map(dressed, log.removesuffix(b"\n").split(b"\n")))), diagnose(log)
    assert dataclasses.replace(found, started_at=plain.started_at) == plain  # Only a stamp can say when it ran.


@quick
@given(recordings, st.integers(1, 2000))
@example((RECORDINGS / "ctest/flaky.log").read_bytes(), 1)
def test_page_boundaries_change_nothing(log, page_bytes):
    def read(*size):
        return diagnose_lines(Log(io.BytesIO(log), *size), Policy(), Request())

    assert read(page_bytes) == read()
