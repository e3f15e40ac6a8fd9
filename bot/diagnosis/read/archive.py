"""Finds the jobs' logs in whatever holds several: a zip, a tar, a folder, or the output of `gh run view --log`."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from typing import IO, TYPE_CHECKING, BinaryIO, cast

from bot.diagnosis.read import gh_output, linebreaks
from bot.diagnosis.read.decode import decoded, sample_of
from bot.diagnosis.read.unpacking import UnreadableLog, blocks_of, require_within_limit, spooled

if TYPE_CHECKING:
    from zipfile import ZipInfo

_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_NUMBERED = re.compile(r"(-?\d{1,20})_(.*)")
_FIRST_STEP = re.compile(r"\d+_(?:Set up job|Initialize job)\.txt")
_LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}

Logs = Iterator[tuple[str, BinaryIO]]


def logs_in(name: str, file: BinaryIO) -> Logs:
    """Yields each job as `name:job`, and a plain log as `name`. Each is open until the next is asked for."""
    with decoded(file) as source, ExitStack() as cleanup:
        sample = sample_of(source.file)
        if sample.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from _zipped(name, source.file)
        elif sample[257:263] in (b"ustar\0", b"ustar ") and b"\0" in sample[:257]:
            yield from _tarred(name, source.file)
        elif len(jobs := gh_output.jobs_in(text := _with_line_feeds(source.file, cleanup))) > 1:
            for job, spans in jobs.items():
                with spooled(gh_output.read_spans(text, spans)) as log:
                    yield f"{name}:{job}", log
        else:
            log = file if source.cut_short else source.file  # Only the original shows that it was cut.
            log.seek(0)
            yield name, log


def jobs_among(paths: Iterable[str]) -> dict[str, list[str]]:
    """Each job's files. A job is there whole, as `3_job.txt`, or step by step, as `job/1_step.txt`, or both."""
    names = {path: posixpath.normpath(path.replace("\\", "/")).lstrip("/") for path in paths}
    names = {path: name for path, name in names.items() if not any(map(is_litter, name.split("/")))}
    top = posixpath.commonpath([posixpath.dirname(name) for name in names.values()]) if names else ""
    of_steps = _folders_of_steps(list(names.values()), top)
    whole: dict[str, list[str]] = {}
    steps: dict[str, list[str]] = {}
    for path, name in sorted(names.items(), key=lambda entry: _order(entry[1])):
        folder, file_name = posixpath.split(name)
        inner, numbered = folder.removeprefix(top).lstrip("/"), _NUMBERED.fullmatch(file_name)
        if numbered and folder in of_steps:
            steps.setdefault(inner or posixpath.basename(top) or "job", []).append(path)
        elif not (file_name == "system.txt" and (inner or folder in of_steps)):
            job = posixpath.join(inner, numbered[2].removesuffix(".txt") if numbered else file_name)
            whole[name if job in whole else job] = [path]
    known = {_letters(job) for job in whole}
    return whole | {job: parts for job, parts in steps.items() if _letters(job) not in known}


def is_litter(name: str) -> bool:
    """Whether a file or folder is one that a system leaves beside people's own."""
    return name.startswith(".") or name in _LITTER


def _with_line_feeds(file: BinaryIO, cleanup: ExitStack) -> BinaryIO:
    if b"\r" in sample_of(file) and linebreaks.are_lost(file):
        return cleanup.enter_context(spooled(linebreaks.restore(blocks_of(file))))
    return file


def _zipped(name: str, file: BinaryIO) -> Logs:
    import zipfile
    import zlib

    if not zipfile.is_zipfile(file):
        raise UnreadableLog("the zip archive cannot be read: its end is missing, so download it again")
    try:
        with zipfile.ZipFile(file) as archive:
            members = {_name_in_zip(member): member for member in archive.infolist() if not member.is_dir()}
            if any(member.flag_bits & _ENCRYPTED for member in members.values()):
                raise UnreadableLog("the zip archive has a password, so unpack it first")
            sizes = {path: member.file_size for path, member in members.items()}
            yield from _members(name, "zip", sizes, lambda path: archive.open(members[path]))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise UnreadableLog(f"the zip archive cannot be read: {error}") from error


def _name_in_zip(member: "ZipInfo") -> str:
    """`zip` writes names in UTF-8 without saying so, and they are then read in the code page of DOS."""
    if not member.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _tarred(name: str, file: BinaryIO) -> Logs:
    import tarfile

    try:
        with tarfile.open(fileobj=file, mode="r:") as archive:
            members = {member.name: member for member in archive if member.isfile()}
            sizes = {path: member.size for path, member in members.items()}
            yield from _members(name, "tar", sizes, lambda path: cast(IO[bytes], archive.extractfile(members[path])))
    except tarfile.TarError as error:
        raise UnreadableLog(f"the tar archive cannot be read: {error}") from error


def _members(name: str, kind: str, sizes: dict[str, int], open_member: Callable[[str], IO[bytes]]) -> Logs:
    jobs = jobs_among(sizes)
    if not jobs:
        raise UnreadableLog(f"the {kind} archive is empty")
    for job, paths in jobs.items():
        require_within_limit(sum(sizes[path] for path in paths))
        with spooled(joined(map(open_member, paths))) as log:
            yield f"{name}:{job}", log


def joined(files: Iterable[IO[bytes]]) -> Iterator[bytes]:
    for file in files:
        with file:
            yield from blocks_of(file)


def _folders_of_steps(names: list[str], top: str) -> set[str]:
    """Jobs are numbered from 0 and have folders beside them. Steps are numbered from 1, and start by setting up."""
    files = list(map(posixpath.split, names))
    folders = {folder for folder, _ in files}
    of_jobs = {top, *(posixpath.dirname(folder) for folder in folders if folder != top)}
    of_jobs |= {folder for folder, file_name in files if file_name.startswith("0_")}
    return folders - of_jobs | {folder for folder, file_name in files if _FIRST_STEP.fullmatch(file_name)}


def _order(name: str) -> tuple[str, int, str]:
    folder, file_name = posixpath.split(name)
    numbered = _NUMBERED.fullmatch(file_name)
    return folder, int(numbered[1]) if numbered else 0, file_name


def _letters(job: str) -> str:
    """GitHub drops different punctuation from a job's file name and from its folder's."""
    return "".join(filter(str.isalnum, job))
