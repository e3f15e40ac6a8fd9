"""Finds the jobs' logs in the zip that GitHub's "Download log archive" gives."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO, cast

from bot.diagnosis.source import UnreadableLog

if TYPE_CHECKING:
    import zipfile

_LARGEST_UNPACKED = 4 << 30
_NUMBERED = re.compile(r"(-?\d+)_(.*)")


def logs_in(name: str, file: BinaryIO) -> Iterator[tuple[str, BinaryIO]]:
    """Yields each job of a zip as `name:job`, and any other file as it is. Each is open until the next is asked for."""
    is_zip = file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    file.seek(0)
    if not is_zip:
        yield name, file
        return

    import shutil
    import tempfile
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(file) as archive:
            for job, members in _jobs(archive.infolist()).items():
                if sum(member.file_size for member in members) > _LARGEST_UNPACKED:
                    raise UnreadableLog(f"a log in the archive unpacks to more than {_LARGEST_UNPACKED >> 30} GB")
                with tempfile.TemporaryFile() as spool:
                    for member in members:
                        with archive.open(member) as packed:
                            shutil.copyfileobj(packed, spool)
                    spool.seek(0)
                    yield f"{name}:{job}", cast(BinaryIO, spool)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise UnreadableLog(f"the zip archive cannot be read: {error}") from error


def _jobs(members: "list[zipfile.ZipInfo]") -> "dict[str, list[zipfile.ZipInfo]]":
    """A job is there whole, as `3_job.txt`, or step by step, as `job/1_step.txt`, or both."""
    whole: dict[str, list[zipfile.ZipInfo]] = {}
    steps: dict[str, list[zipfile.ZipInfo]] = {}
    for member in sorted(members, key=_order):
        folder, _, file_name = member.filename.rpartition("/")
        numbered = _NUMBERED.fullmatch(file_name)
        if member.is_dir() or folder.startswith("__MACOSX") or file_name.startswith("."):
            continue
        if folder and numbered:
            steps.setdefault(folder, []).append(member)
        elif not (folder and file_name == "system.txt"):
            job = numbered[2].removesuffix(".txt") if numbered else member.filename
            whole[member.filename if job in whole else job] = [member]
    known = {_letters(job) for job in whole}
    jobs = whole | {job: parts for job, parts in steps.items() if _letters(job) not in known}
    if not jobs:
        raise UnreadableLog("the zip archive is empty")
    return jobs


def _order(member: "zipfile.ZipInfo") -> tuple[str, int]:
    folder, _, file_name = member.filename.rpartition("/")
    numbered = _NUMBERED.fullmatch(file_name)
    return folder, int(numbered[1]) if numbered else 0


def _letters(job: str) -> str:
    """GitHub drops different punctuation from a job's file name and from its folder's."""
    return "".join(filter(str.isalnum, job))
