"""A log gives the same answer in whatever form people bring it."""

import gzip
import io
import random
import re
import zipfile

import pytest

from bot.diagnosis import UnreadableLog, diagnose
from bot.diagnosis.log.clean import clean
from bot.diagnosis.read.archive import logs_in
from bot.rules.packs import builtin_rules
from bot.rules.patterns import source_of
from bot.rules.rule import Role
from tests.diagnosis.jobs import actions_job, explain, messages, recording, step, traceback
from tests.snapshots import TESTS

LOG = actions_job(step("pytest", recording("pytest/tb-short")))
# Written in Windows PowerShell 5.1's format, which runs only on Windows. PowerShell 7 adds no such record.
ERROR_RECORD = """\
python : {0}
At line:1 char:1
+ python tool.py > job.log 2>&1
+ ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    + CategoryInfo          : NotSpecified: (...:String) [], RemoteException
    + FullyQualifiedErrorId : NativeCommandError
\x20
"""
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "carriage returns": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-le"),
    "utf-16, big end first": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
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


def test_a_byte_that_is_not_utf_8_shows_as_missing():
    assert diagnose(traceback("KeyError: 'José'").encode("cp1252")).causes[0].message == "KeyError: 'Jos\ufffd'"


@pytest.mark.parametrize("code_page", ["cp437", "cp850"])
@pytest.mark.parametrize("tool", ["jest", "vitest", "mocha", "node-test", "pnpm"])
def test_symbols_that_powershell_garbled_give_the_clean_causes(tool, code_page):
    def answer(log):
        return [(cause.rule, cause.location, cause.tests) for cause in diagnose(log).causes]

    for path in sorted((TESTS / "logs" / tool).glob("*.log"))[:4]:
        assert answer(path.read_bytes().decode(code_page).encode("utf-16")) == answer(path), path.name


def test_each_symbol_that_a_rule_uses_has_its_garbled_spellings():
    rules = [rule for rule in builtin_rules() if rule.role not in (Role.TERM, Role.PREFIX, Role.LINE_START)]
    sources = "".join(f"{source_of(rule)}{rule.followed_by}{rule.preceded_by}" for rule in rules)
    used = {c for c in sources if not c.isascii()} | {chr(int(n, 16)) for n in re.findall(r"\\x\{(\w{4})\}", sources)}
    assert {c for c in used if clean(c.encode().decode("cp437").encode()) != clean(c.encode())} == set()


@pytest.mark.parametrize("name", ["python/chained", "unittest/plain"])
@pytest.mark.parametrize("frame", [str, lambda text: actions_job(step("python tool.py", text))], ids=["saved", "job"])
def test_powershell_5s_error_record_hides_nothing(name, frame):
    def answer(text):
        return [(cause.rule, cause.message, cause.location, cause.tests) for cause in explain(frame(text)).causes]

    first, rest = recording(name).split("\n", 1)
    assert answer(ERROR_RECORD.format(first) + rest) == answer(recording(name))


def test_an_error_record_gives_back_a_line_that_it_wrapped():
    log = ERROR_RECORD.format("fatal: not a git repository (or any of the parent \ndirectories): .git")
    assert messages(log) == messages("fatal: not a git repository (or any of the parent directories): .git\n")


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
