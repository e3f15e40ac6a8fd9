"""The figures in docs/benchmarks.md are a floor."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.shared import SHARED, needs_shared

BENCHMARKS = Path(__file__).parents[2] / "docs" / "benchmarks.md"


@needs_shared
def test_the_corpus_scores_at_least_what_the_docs_say():
    command = shlex.join([sys.executable, "-m", "bot"])
    table = subprocess.run(
        [sys.executable, SHARED / "corpus" / "score", "--command", command], capture_output=True, text=True, check=True
    ).stdout
    rows = {line[:18].strip(): line for line in table.splitlines()}
    promised = re.findall(
        r"^\| (headline|shown|exact), ([\w ]+) \| [\d.]+% \((\d+)/", BENCHMARKS.read_text("utf-8"), re.MULTILINE
    )

    assert [figure for figure, _, _ in promised] == ["headline", "shown", "exact"]
    for figure, logs, count in promised:
        assert int(re.search(rf"{figure} +[\d.]+% \((\d+)/", rows[logs])[1]) >= int(count), table
