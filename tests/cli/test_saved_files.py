"""A run's logs give one result for each job, however they were saved."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import pytest

from bot.cli.explain import explain_file
from bot.diagnosis import UnreadableLog, diagnose
from bot.diagnosis.read.unpacking import decompressed
from bot.diagnosis.request import Request
from bot.rules.config.load import load_config
from bot.rules.policy import Policy
from tests.diagnosis.jobs import actions_job, messages, recording, step, traceback

JOBS = {"test": "KeyError: 'NL'", "test (3.12)": "ValueError: no rate", "lint": "TypeError: no total"}
LOGS = {job: actions_job(step("make", traceback(message))) for job, message in JOBS.items()}
WHOLE = {f"{number}_{job}.txt": log for number, (job, log) in enumerate(LOGS.items())}
STEPS = {f"{job}/{name}": text for job, log in LOGS.items() for name, text in (("1_A.txt", "ok\n"), ("2_B.txt", log))}


def results(path):
    logs = explain_file(str(path), Policy(), Request())
    return {log.job: log.error or log.diagnosis.causes[0].message for log in logs}


def save(kind, path, members):
    if kind == "folder":
        for name, text in members.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_text(text)
    elif kind == "zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in members.items():
                archive.writestr(name, text)
    else:
        with tarfile.open(path, f"w:{kind}") as archive:
            for name, text in members.items():
                member = tarfile.TarInfo(f"./{name}")
                member.size = len(text.encode())
                archive.addfile(member, io.BytesIO(text.encode()))
    return path


def from_gh(separator, steps=("Set up job", "Run make")):
    lines = []
    for job, log in LOGS.items():
        for name in steps:
            text = "2026-03-04T09:59:05.1234567Z ready\n" if name == "Set up job" else log
            lines += [f"{job}{separator}{name}{separator}{line}" for line in f"\ufeff{text}".splitlines(keepends=True)]
    return "".join(lines)


@pytest.mark.parametrize("kind", ["folder", "zip", "", "gz", "xz", "bz2"])
@pytest.mark.parametrize("top", ["", "logs_1234/"])
@pytest.mark.parametrize("members", [WHOLE, STEPS, WHOLE | STEPS], ids=["whole", "steps", "both"])
def test_an_archive_or_folder_gives_each_job(tmp_path, kind, top, members):
    members = {top + name: text for name, text in members.items()} | {".DS_Store": "\1\2\3"}
    assert results(save(kind, tmp_path / "logs", members)) == JOBS


def test_one_jobs_steps_are_one_job(tmp_path):
    members = {"lint/1_Set up job.txt": "ready\n", "lint/2_Run.txt": LOGS["lint"], "lint/system.txt": "waiting\n"}
    assert results(save("zip", tmp_path / "logs", members)) == {"lint": JOBS["lint"]}


def test_an_unreadable_file_in_a_folder_hides_no_other(tmp_path):
    save("folder", tmp_path, {"a.log": "", "b.log": LOGS["lint"]})
    assert results(tmp_path) == {"a.log": "the file is empty", "b.log": JOBS["lint"]}


def test_an_empty_folder_is_named(tmp_path):
    assert results(tmp_path) == {str(tmp_path): "the folder holds no logs"}


def test_a_damaged_tar_is_named(tmp_path):
    path = save("", tmp_path / "logs", WHOLE)
    path.write_bytes(path.read_bytes()[:700])
    assert "tar archive cannot be read" in results(path)[str(path)]


@pytest.mark.parametrize("separator", ["\t", "    ", " "])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_output_of_gh_gives_each_job(tmp_path, separator, encoding):
    (tmp_path / "log").write_text(from_gh(separator), encoding=encoding)
    assert results(tmp_path / "log") == JOBS


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\r "])
def test_the_output_of_gh_gives_each_job_however_its_lines_end(tmp_path, line_end):
    (tmp_path / "log").write_bytes(from_gh("\t").replace("\n", line_end).encode())
    assert results(tmp_path / "log") == JOBS


def test_a_zip_need_not_say_that_its_names_are_in_utf8(tmp_path):
    path = save("zip", tmp_path / "logs", {"0_@@@@@@@@.txt": LOGS["lint"]})
    path.write_bytes(path.read_bytes().replace(b"@@@@@@@@", "типы".encode()))
    assert results(path) == {"типы": JOBS["lint"]}


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda packed: packed[:700], "its end is missing"),
        (lambda packed: packed.replace(b"PK\1\2\x14\3\x14\0\0", b"PK\1\2\x14\3\x14\0\1"), "has a password"),
        (lambda packed: b"\x28\xb5\x2f\xfd" + packed, "packed with zstd"),
    ],
)
def test_an_archive_that_cannot_be_read_says_why(tmp_path, spoil, said):
    path = save("zip", tmp_path / "logs", WHOLE)
    path.write_bytes(spoil(path.read_bytes()))
    assert said in results(path)[str(path)]


@pytest.mark.parametrize("log", ["KeyError: 'NL'", io.StringIO("KeyError: 'NL'"), None])
def test_a_log_of_the_wrong_type_is_told_the_right_ones(log):
    with pytest.raises(TypeError, match="a log is bytes"):
        diagnose(log)


def test_colour_does_not_start_another_job(tmp_path):
    (tmp_path / "log").write_text(from_gh("\t").replace("\nlint\t", "\n\x1b[31mlint\t", 3), encoding="utf-8")
    assert results(tmp_path / "log") == JOBS


@pytest.mark.parametrize("separator", ["\t", " "])
def test_failed_steps_piped_from_gh_give_each_job(whyred, separator):
    output = whyred("explain", "--format", "json", "-", stdin=from_gh(separator, ["Run make"])).stdout
    assert [json.loads(line)["causes"][0]["message"] for line in output.splitlines()] == list(JOBS.values())


@pytest.mark.parametrize("module", [gzip, lzma, bz2])
def test_a_compressed_log_is_read(tmp_path, module):
    (tmp_path / "log").write_bytes(module.compress(LOGS["lint"].encode()))
    assert list(results(tmp_path / "log").values()) == [JOBS["lint"]]


def test_a_compressed_log_that_breaks_off_says_so(tmp_path):
    (tmp_path / "log").write_bytes(gzip.compress(LOGS["lint"].encode())[:-12])
    [log] = explain_file(str(tmp_path / "log"), Policy(), Request())
    assert log.diagnosis.truncated


def test_a_gzip_over_the_limit_is_refused_from_its_start():
    blocks, size = decompressed(io.BytesIO(gzip.compress(b"retrying\n" * (1 << 20)) * 600), "gzip"), 0
    with pytest.raises(UnreadableLog, match="more than 4 GB"):  # noqa: PT012
        for block in blocks:
            size += len(block)
    assert size < 300 << 20


@pytest.mark.parametrize("indent", [None, 2])
def test_circlecis_json_is_read_as_its_text(indent):
    log = recording("pytest/tb-short")
    pieces = [{"message": part.replace("\n", "\r\n"), "type": "out"} for part in (log[:500], log[500:])]
    assert diagnose(json.dumps(pieces, indent=indent).encode()) == diagnose(log.encode())


def test_a_log_that_starts_with_other_json_stays_text():
    assert messages('[{"message": "hello"}]\n' + traceback("KeyError: 'NL'")) == ["KeyError: 'NL'"]


def test_times_on_lines_of_their_own_are_dropped():
    log = recording("pytest/tb-short")
    copied = "".join(f"Wed, 04 Mar 2026 10:00:05 GMT\n{line}" for line in log.splitlines(keepends=True))
    assert diagnose(copied.encode()) == diagnose(log.encode())


def test_explain_says_when_the_repositorys_config_is_not_applied(whyred, write):
    log = write("job.log", LOGS["lint"])
    assert whyred("explain", log).stderr == ""
    config = write(".github/whyred.yml", "rules: []\n")
    assert ".github/whyred.yml was not applied" in whyred("explain", log).stderr
    assert whyred("explain", "--config", config, log).stderr == ""


def test_check_notices_a_misnamed_config(whyred, write):
    write(".github/WhyRed.yml", "rules: []\n")
    result = whyred("check")
    assert result.returncode == 1
    assert ".github/WhyRed.yml:1: this file is not read" in result.stdout


@pytest.mark.parametrize("quote", ["'", '"'])
@pytest.mark.parametrize("later", ["title: 'Stale'", 'title: "Stale"', 'title: It\'s "stale" now', "title: Stale"])
def test_an_unclosed_quote_is_reported_where_it_opens(quote, later):
    config = f"rules:\n  - id: stale\n    match: {quote}is stale\n    category: build\n    {later}\n"
    assert [fault.line for fault in load_config(config).faults] == [3]
