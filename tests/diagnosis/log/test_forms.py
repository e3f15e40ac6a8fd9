"""A log gives the same answer in whatever form people bring it."""

import gzip
import io
import random
import zipfile

import pytest

from bot.diagnosis import UnreadableLog, diagnose
from bot.diagnosis.read.archive import logs_in
from tests.diagnosis.jobs import actions_job, explain, messages, recording, step, traceback

LOG = actions_job(step("pytest", recording("pytest/tb-short")))
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "carriage returns": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-le"),
    "utf-16, big end first": lambda text: text.encode("utf-16-be"),
    "invalid bytes": lambda text: text.encode().replace(b"Z ", b"Z \xff\xc3"),
    "nuls": lambda text: text.encode().replace(b"Error", b"\0\0Error"),
    "gzip": lambda text: gzip.compress(text.encode(), mtime=0),
    "gzipped utf-16": lambda text: gzip.compress(text.encode("utf-16"), mtime=0),
    "breaks became spaces": lambda text: text.replace("\n", " ").encode(),
    "breaks vanished": lambda text: text.replace("\n", "").encode(),
    "breaks became spaces, with a progress bar": lambda text: (
        text.replace("Z E ", "Z 10%\r50%\rE ", 1).replace("\n", " ").encode()
    ),
    "crlf whose line feeds became spaces": lambda text: text.replace("\n", "\r ").encode(),
    "no last break": lambda text: text.rstrip().encode(),
    "progress bars": lambda text: text.replace("Z E ", "Z 10%\r50%\rE ").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_answer(form):
    assert diagnose(FORMS[form](LOG)) == explain(LOG)


@pytest.mark.parametrize("name", ["python/chained", "pytest/tb-short", "unittest/plain", "distributed/torchrun-all"])
@pytest.mark.parametrize("ending", ["", "\r", "\r\n"])
def test_breaks_are_restored_without_timestamps(name, ending):
    def answer(text):
        return [(cause.message, cause.location, cause.tests, cause.ranks) for cause in explain(text).causes]

    assert answer(recording(name).replace("\n", " ") + ending) == answer(recording(name))


@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_a_huge_line_hides_nothing(line_end):
    log = traceback("KeyError: 'NL'").replace("look_up()", "x" * 3_000_000)
    assert messages(log.replace("\n", line_end)) == ["KeyError: 'NL'"]


def test_a_huge_message_is_cut():
    [message] = messages(traceback("KeyError: " + "word " * 500_000))
    assert message.startswith("KeyError: word")
    assert len(message) <= 500


def test_a_gzip_that_was_cut_short_is_read_as_far_as_it_goes():
    diagnosis = diagnose(gzip.compress(LOG.encode(), mtime=0)[:-12])
    assert diagnosis.truncated
    assert diagnosis.causes[0].message == "KeyError: 'NL'"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n\n", "empty"),
        (gzip.compress(b"", mtime=0), "empty"),
        (random.Random(1).randbytes(5000), "binary"),
        (b"\x1f\x8b not really gzip", "damaged"),
    ],
    ids=["nothing", "blanks", "empty gzip", "noise", "false gzip"],
)
def test_what_is_no_log_is_named(content, complaint):
    with pytest.raises(UnreadableLog, match=complaint):
        diagnose(content)


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    file.seek(0)
    return file


def test_an_archive_gives_each_job_once():
    archive = zipped(
        {
            "0_test (3.12).txt": LOG,
            "test (3.12)/1_Set up job.txt": "ready\n",
            "test (3.12)/system.txt": "waiting for a runner\n",
            "lint/10_Run.txt": traceback("KeyError: 'DE'"),
            "lint/2_Set up job.txt": "ready\n",
        }
    )
    found = {name: diagnose(log).causes[0] for name, log in logs_in("logs.zip", archive)}
    assert {name: cause.message for name, cause in found.items()} == {
        "logs.zip:test (3.12)": "KeyError: 'NL'",
        "logs.zip:lint": "KeyError: 'DE'",
    }
    assert found["logs.zip:lint"].line == 5


def test_a_damaged_archive_is_named():
    with pytest.raises(UnreadableLog, match="zip archive cannot be read"):
        list(logs_in("logs.zip", io.BytesIO(zipped({"0_test.txt": LOG}).read()[:-30])))
