"""Scores the diagnosis on the shared corpus: whole, on its held-out third, and as if no tool had a pack.

.venv/bin/python benchmarks/accuracy.py
"""

import hashlib
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bot.rules.packs import pack_files

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
RUNNERS = {"actions", "azure", "jenkins", "travis", "generic"}
# `score` puts `explain` after its command, and the config has to follow that.
WITH_CONFIG = "import sys; from bot.cli import main; main(['explain', '--config', sys.argv[1], *sys.argv[3:]])"


def draw(name: str) -> int:
    return int(hashlib.sha256(name.encode()).hexdigest(), 16)


def held_out(cases: list[dict]) -> list[dict]:
    """A third of the projects, and of the planted logs. Nobody reads these, so that they stay a fair test."""
    real = [case for case in cases if case["set"] not in ("planted", "pytorch-fragments")]
    projects = sorted({case["project"].lower() for case in real}, key=lambda name: (draw(name) % 3, draw(name)))
    aside = set(projects[: len(projects) // 3])
    planted = [case for case in cases if case["set"] == "planted" and draw(case["id"]) % 3 == 0]
    return [case for case in real if case["project"].lower() in aside] + planted


def score(title: str, cases: list[dict], folder: Path, command: list[str]) -> None:
    print(f"\n{title}", flush=True)
    rows = (json.dumps(case | {"log": str(CORPUS / case["log"])}) for case in cases)
    (folder / "cases.jsonl").write_text("\n".join(rows))
    subprocess.run(
        [sys.executable, shutil.copy(CORPUS / "score", folder), "--command", shlex.join(command)], check=True
    )


def main() -> None:
    if not CORPUS.exists():
        sys.exit(f"This benchmark needs {CORPUS}")
    cases = [json.loads(row) for row in (CORPUS / "cases.jsonl").read_bytes().splitlines()]
    aside = held_out(cases)
    whyred = [sys.executable, "-m", "bot"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        config = folder / "whyred.yml"
        config.write_text(json.dumps({"disable": [file.stem for file in pack_files() if file.stem not in RUNNERS]}))
        score("The whole corpus", cases, folder, whyred)
        score("The development logs", [case for case in cases if case not in aside], folder, whyred)
        score("The held-out logs", aside, folder, whyred)
        score(
            "The held-out logs, with only the CI runners' packs",
            aside,
            folder,
            [sys.executable, "-c", WITH_CONFIG, str(config)],
        )


if __name__ == "__main__":
    main()
