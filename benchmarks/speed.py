"""Measures the App's reading and `whyred explain`, as whole processes, against a loop that only reads each line.

.venv/bin/python benchmarks/speed.py [--huge] [--runs N] [--beside COMMAND]
"""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

GPU_LEAK = Path(__file__).resolve().parents[2] / "shared" / "logs" / "actions-gpu-leak.txt"
EXPLAIN = [sys.executable, "-m", "bot", "explain", "--format", "json"]
DIAGNOSE = """
import gc, sys
from bot.diagnosis import Request, diagnose
gc.set_threshold(50_000, 1, 1)  # As in the pool's children.
diagnose(open(sys.argv[1], "rb"), request=Request(list_passed=True))
"""
IN_THE_APP = [sys.executable, "-c", DIAGNOSE]
TEST_NAME = re.compile(rb"\btest_(?=\w+_(?:cuda|cpu))")
YARDSTICK = [sys.executable, "-c", "import sys\nfor line in open(sys.argv[1], 'rb'): line.decode('utf-8', 'replace')"]
START_UP = [sys.executable, "-c", "import json"]
# A child's peak memory starts at its parent's, so a bare interpreter stands between.
MEASURE = """
import os, subprocess, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024)
sys.exit(os.waitstatus_to_exitcode(status))
"""


TEN_TIMES = "That job's failed step ten times, with other test names"


def measure(command: list[str]) -> list[float]:
    """CPU seconds, wall seconds and peak megabytes."""
    done = subprocess.run([sys.executable, "-S", "-c", MEASURE, *command], check=True, capture_output=True)
    return [float(figure) for figure in done.stdout.split()]


def side_by_side(one: list[str], other: list[str], runs: int) -> list[list[float]]:
    pairs = [(measure(one), measure(other)) for _ in range(runs)]
    return [[statistics.median(figures) for figures in zip(*side, strict=True)] for side in zip(*pairs, strict=True)]


def errors(count: int) -> Iterator[bytes]:
    return (b"src/cart%d.c:%d:5: error: unknown type name 'money_t'\n" % (i % 50, i + 1) for i in range(count))


def failed_tests(count: int) -> Iterator[bytes]:
    for i in range(count):
        yield b"____ test_total_%d ____\n\n>       rate('NL')\nE       KeyError: 'NL'\n\nshop/tax.py:5: KeyError\n" % i
    yield b"=========== short test summary info ===========\n"
    yield from (b"FAILED tests/test_tax.py::test_total_%d - KeyError: 'NL'\n" % i for i in range(count))


def ninja(size: int) -> Iterator[bytes]:
    line = b"[%d/400000] Building CXX object src/CMakeFiles/shop.dir/cart/item_%d.cpp.o\n"
    yield from (line % (i, i) for i in range(size // len(line % (200_000, 200_000))))
    yield b"FAILED: src/cart.o\n"
    yield from errors(1)
    yield b"ninja: build stopped: subcommand failed.\n"


def with_longer_step(job: bytes, times: int) -> list[bytes]:
    """The job with its failed step's output repeated. Each copy has other test names, so that no cache flatters."""
    end = job.rindex(b"\n", 0, job.rindex(b"##[error]Process completed")) + 1
    start = job.index(b"\n", job.index(b"##[endgroup]", job.rindex(b"##[group]Run ", 0, end))) + 1
    copies = (TEST_NAME.sub(b"test_%c%c_" % (97 + i // 26, 97 + i % 26), job[start:end]) for i in range(times))
    return [job[:start], *copies, job[end:]]


def cases(job: bytes, huge: bool) -> Iterator[tuple[str, Iterable[bytes]]]:
    yield "The PyTorch job", [job]
    yield TEN_TIMES, with_longer_step(job, 10)
    yield "Ninja's progress, then one error", ninja(30_000_000)
    yield "5,000 failed tests", failed_tests(5_000)
    if huge:
        yield "That job, its failed step a hundred times as long", with_longer_step(job, 100)
        yield "100,000 lines, each an error", errors(100_000)
        yield "50,000 failed tests", failed_tests(50_000)
        yield "One line of 100 MB", [b"lorem ipsum " * 100_000] * 84


def cost(command: list[str], log: Path, runs: int) -> str:
    (cpu, _, memory), (yardstick, *_) = side_by_side([*command, str(log)], [*YARDSTICK, str(log)], runs)
    return f"{cpu / yardstick:.1f}× ({cpu:.2f} s, {memory:.0f} MB)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huge", action="store_true", help="also the extreme logs, which take minutes")
    parser.add_argument("--runs", type=int, default=5, help="of each log")
    parser.add_argument("--beside", type=shlex.split, help="another tool's command, to which the log's path is added")
    options = parser.parse_args()
    if not GPU_LEAK.exists():
        sys.exit(f"This benchmark needs {GPU_LEAK}")
    job = re.sub(rb" (?=\d{4}-\d\d-\d\dT[\d:.]{16}Z )", b"\n", GPU_LEAK.read_bytes()).rstrip() + b"\n"

    print(f"Load average {os.getloadavg()[0]:.1f}\n")
    commands = {"The App": IN_THE_APP, "`explain`": EXPLAIN}
    if options.beside:
        commands["The other tool"] = options.beside
    print("| Log | Size |", " | ".join(commands), "|\n|---|---|" + "---|" * len(commands))
    measure([*EXPLAIN, __file__])  # Fills the packs' cache.
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "job.log")
        for name, pieces in cases(job, options.huge):
            with log.open("wb") as file:
                file.writelines(pieces)
            size = f"{log.stat().st_size / 1e6:.1f} MB"
            costs = (cost(command, log, options.runs) for command in commands.values())
            print(f"| {name} | {size} |", " | ".join(costs), "|", flush=True)
            if name == TEN_TIMES:
                weighed = cost([*EXPLAIN, "--base", str(log)], log, options.runs)
                print(f"| That log weighed against itself, with `--base` | {size} | | {weighed} |", flush=True)

        failure = job.index(b"= FAILURES =")
        log.write_bytes(job[failure - 50_000 : failure + 50_000])
        (_, wall, _), (_, start_up, _) = side_by_side([*EXPLAIN, str(log)], START_UP, 3 * options.runs)
        print(
            f"\n100 KB: {wall * 1000:.0f} ms, {wall / start_up:.1f} times Python's start-up of {start_up * 1000:.0f} ms"
        )


if __name__ == "__main__":
    main()
