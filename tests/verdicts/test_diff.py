"""Diffs as Git and GNU diff print them, and as people then save them."""

import subprocess

import pytest

from bot.verdicts.diff import FileDiff, Renumbering, UnreadableDiff, read_diff

OLD = "".join(f"line {number}\n" for number in range(1, 21))
NEW = OLD.replace("line 3\n", "").replace("line 15\n", "line 15\nadded\n")


def run(folder, command):
    settings = {"GIT_CONFIG_GLOBAL": "/dev/null", "PATH": "/usr/bin:/bin:/usr/local/bin"}
    for role in ("AUTHOR", "COMMITTER"):
        settings |= {f"GIT_{role}_NAME": "A", f"GIT_{role}_EMAIL": "a@example.org"}
    return subprocess.run(["sh", "-c", command], cwd=folder, env=settings, capture_output=True, check=False).stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Its last commit changes `src/tax.py`. The folders `old` and `new` beside it hold both sides."""
    top = tmp_path_factory.mktemp("diffs")
    for side, text in (("old", OLD), ("new", NEW), ("git", OLD)):
        (top / side / "src").mkdir(parents=True)
        (top / side / "src/tax.py").write_text(text)
    run(top / "git", "git init -q; git add .; git commit -qm One; cp ../new/src/tax.py src; git commit -qam Two")
    return top / "git"


def summary(files):
    return {each.path: [(line.number, line.text) for line in each.lines("+")] for each in files}


@pytest.mark.parametrize(
    "command",
    [
        "git diff HEAD~",
        "git diff -U0 HEAD~",
        "git diff --no-prefix HEAD~",
        "git -c diff.mnemonicPrefix=true diff HEAD~",
        "git diff --color=always HEAD~",
        "git show --stat -p",
        "git format-patch --stdout -1",
        "cd ..; diff -ru old new",
        "diff -u ../old/src/tax.py src/tax.py",
        'diff -u "$PWD/../old/src/tax.py" "$PWD/src/tax.py"',
    ],
)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "  \n").rstrip().encode(),
    ],
    ids=["clean", "notepad", "powershell", "pasted"],
)
def test_every_form_gives_the_same_lines(project, command, save):
    assert summary(read_diff(save(run(project, command).decode()))) == {"src/tax.py": [(15, "added")]}


@pytest.mark.parametrize("command", ["git format-patch --stdout HEAD~2", "git log -p -2", "git diff HEAD~2"])
def test_several_commits_are_numbered_as_in_the_last(tmp_path, command):
    (tmp_path / "a.py").write_text(OLD)
    run(tmp_path, "git init -q; git add .; git commit -qm One")
    (tmp_path / "a.py").write_text(OLD + "kept\ndropped\n")
    run(tmp_path, "git commit -qam Two; git mv a.py b.py")
    (tmp_path / "b.py").write_text("top\n" + OLD + "kept\n")
    run(tmp_path, "git commit -qam Three")
    (file,) = read_diff(run(tmp_path, command))
    assert (file.path, file.renamed_from, file.added) == ("b.py", "a.py", {1, 22})


def test_renames_binary_files_and_unusual_names(tmp_path):
    (tmp_path / "old name.py").write_text(OLD)
    (tmp_path / "gone.py").write_text("x\n")
    run(tmp_path, "git init -q; git add .; git commit -qm One; git mv 'old name.py' 'new name.py'; git rm gone.py")
    (tmp_path / "logo.png").write_bytes(b"\0\1")
    (tmp_path / "größe.py").write_text("y\n")
    files = {each.path: each for each in read_diff(run(tmp_path, "git add .; git diff --cached"))}
    assert set(files) == {"new name.py", "gone.py", "logo.png", "größe.py"}
    assert files["new name.py"].renamed_from == "old name.py"
    assert (files["gone.py"].is_removed, files["logo.png"].patches, files["größe.py"].added) == (True, None, {1})


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        ("git diff", "is empty"),
        ("git diff --stat HEAD~", "no unified diff"),
        ("diff -c ../old/src/tax.py src/tax.py", "no unified diff"),
        ("git diff HEAD~ | head -8", "cut short"),
    ],
)
def test_what_is_no_whole_diff_is_refused(project, command, fault):
    with pytest.raises(UnreadableDiff, match=fault):
        read_diff(run(project, command))


@pytest.mark.parametrize("context", [0, 3])
def test_lines_are_renumbered_in_both_directions(project, context):
    (file,) = read_diff(run(project, f"git diff -U{context} HEAD~"))
    old, new = OLD.splitlines(), NEW.splitlines()
    for backwards, (here, there) in ((False, (old, new)), (True, (new, old))):
        moved = Renumbering(file.hunks, backwards=backwards)
        expected = [there.index(line) + 1 if line in there else None for line in here]
        assert [moved.number(number) for number in range(1, len(here) + 1)] == expected


def test_a_damaged_patch_has_no_hunks():
    assert FileDiff("a.py", ("@@ -1,5 +1,9 @@\n+x",)).hunks == ()
