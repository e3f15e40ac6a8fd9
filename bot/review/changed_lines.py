"""Sets a pull request's failures beside its diff."""

from bot.github.models import ChangedFile
from bot.verdicts.diff import FileDiff


def diff_of(file: ChangedFile) -> FileDiff:
    patches: tuple[str, ...] | None = None
    if file.patch is not None:
        patches = (file.patch,)
    elif file.status == "renamed" and file.changes == 0:
        patches = ()
    renamed_from = file.previous_filename if file.status == "renamed" else None
    return FileDiff(file.filename, patches, renamed_from, is_removed=file.status == "removed")
