"""Counts the excerpt lines that are masked on the shared corpus, and lists them to be read.

.venv/bin/python -m benchmarks.redaction          # measure
.venv/bin/python -m benchmarks.redaction --fit    # make config/letter-pairs.txt anew from the development logs
"""

import itertools
import math
import re
import string
import sys
from collections import Counter

from benchmarks import accuracy
from bot.diagnosis import diagnose
from bot.diagnosis.log.clean import clean
from bot.diagnosis.redact.randomness import ALL_ZEROS, PAIRS_FILE
from bot.diagnosis.redact.redaction import MASK

SYMBOLS = "0" + string.ascii_letters
HEADING = """\
# For each letter (row) and the one after it (column): how many bits likelier the pair is in a random string than in
# a log's words and names. 0 stands for any digit. Made by `python -m benchmarks.redaction --fit`.
"""


def measure():
    cases = accuracy.all_cases()
    readable = {case["id"] for case in accuracy.development(cases)}
    lines = masked = 0
    for case in cases:
        excerpts = {line for cause in diagnose(accuracy.CORPUS / case["log"]).causes for line in cause.excerpt}
        hidden = sorted(line.text for line in excerpts if MASK.search(line.text))
        lines, masked = lines + len(excerpts), masked + len(hidden)
        if hidden and case["id"] in readable:
            print(case["id"], *hidden, sep="\n    ")
    print(f"{masked} of {lines} excerpt lines in {len(cases)} logs hold a mask")


def fit():
    """Logs hold random strings too, so each round leaves out those that the last one found."""
    logs = Counter()
    for case in accuracy.development(accuracy.all_cases()):
        text = clean((accuracy.CORPUS / case["log"]).read_bytes()).decode()
        logs.update(set(re.findall(r"[A-Za-z0-9]{2,}", text)))
    words = names = [word for word in logs if len(word) < 60 and not re.fullmatch(r"(?i)(0x)?[0-9a-f]+|[\dTZ]+", word)]
    for _ in range(3):
        counts = Counter()
        for name in names:
            for pair in pairs(name):
                counts[pair] += math.sqrt(logs[name])
        table = {pair: bits for first in SYMBOLS for pair, bits in row(first, counts)}
        names = [word for word in words if len(word) < 6 or sum(table[pair] for pair in pairs(word)) < 4]
    rows = [" " + "".join(f"{symbol:>3}" for symbol in SYMBOLS)]
    rows += [first + "".join(f"{table[first, second]:>3}" for second in SYMBOLS) for first in SYMBOLS]
    PAIRS_FILE.write_text(HEADING + "\n".join(rows) + "\n", encoding="utf-8")


def pairs(word):
    return itertools.pairwise(word.translate(ALL_ZEROS))


def row(first, counts):
    smoothed = {second: counts[first, second] + 2 for second in SYMBOLS}
    for second, count in smoothed.items():
        by_chance = (10 if second == "0" else 1) / 62
        yield (first, second), round(math.log2(by_chance * sum(smoothed.values()) / count))


if __name__ == "__main__":
    if "--fit" in sys.argv:
        fit()
    else:
        measure()
