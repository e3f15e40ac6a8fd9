"""Secrets are drawn at run time, so that no scanner takes these files for a leak."""

import random
import string
import uuid
from pathlib import Path

import pytest

from bot.diagnosis.log.lines import Log
from bot.diagnosis.read import decode
from bot.diagnosis.redact.quoting import Quoter
from bot.diagnosis.redact.redaction import redact
from bot.rules.budget import Budget
from bot.rules.policy import Policy

MIXED = string.ascii_letters + string.digits
ALPHABETS = {
    "mixed": MIXED,
    "base64": MIXED + "+/",
    "url": MIXED + "-_",
    "symbols": string.ascii_lowercase + string.digits + "!@#$%^&*(-_=+)",
    "hex": "0123456789abcdef",
    "lower": string.ascii_lowercase + string.digits,
    "upper": string.ascii_uppercase + "234567",
}


def rows(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("# ")]


def drawn(kind, draw):
    if kind == "uuid":
        return str(uuid.UUID(int=draw.getrandbits(128), version=4))
    if kind == "chosen":
        return draw.choice(["hunter22", "Summer2024", "Corr3ct!Horse", "letmein99", "Dragon_77", "Admin@123"])
    alphabet, length = kind.split(":")
    return "".join(draw.choices(ALPHABETS[alphabet], k=int(length)))


def quoted(text):
    """Every line, as a diagnosis would quote it."""
    with decode.opened(f"{text}\n\n\n\n".encode()) as opened:
        log = Log(opened.file)
        quoter = Quoter(log, Policy(), Budget(10))
        return "\n".join(quoter.line(number) for number in range(1, log.length + 1)).rstrip("\n")


@pytest.mark.parametrize("row", rows("secret_forms.txt"))
def test_no_part_of_a_secret_is_shown(row):
    kind, form = row.split(" ", 1)
    for seed in range(5):
        secret = drawn(kind, random.Random(f"{seed}{row}"))
        text = form.replace("«»", secret).replace("⏎", "\n")
        for shown in (quoted(text), redact(text)):
            assert [secret[at : at + 8] for at in range(len(secret) - 7) if secret[at : at + 8] in shown] == []


@pytest.mark.parametrize("line", rows("ordinary_errors.txt"))
def test_an_ordinary_error_is_shown_whole(line):
    assert redact(line) == line


def test_what_is_masked_once_is_masked_far_away_and_when_shortened():
    log = (
        "DB_PASSWORD: Summer2024ish\n" + "compiling\n" * 20_000 + "no user Summer2024ish, 'Summ...4ish' or 'Summer2..."
    )
    assert quoted(log).endswith("no user [redacted], '[redacted-2]' or '[redacted-3]")


def test_a_password_that_is_a_common_word_is_masked_only_where_it_is_given():
    assert quoted("POSTGRES_PASSWORD=postgres\nno postgres") == "POSTGRES_PASSWORD=[redacted]\nno postgres"


def test_the_source_under_a_value_says_that_it_is_a_key():
    received = f'Received: "{drawn("hex:32", random.Random(0))}"\n'
    assert quoted(received + "> 4 | expect(config.apiKey)").startswith('Received: "[redacted]"')
    assert quoted(received + "> 4 | expect(md5(file))").startswith(received)


def test_different_values_read_as_different():
    line = "assert {'password': 'hunter2'} == {'password': 'hunter3'}, not hunter2"
    assert quoted(line) == "assert {'password': '[redacted]'} == {'password': '[redacted-2]'}, not [redacted]"


def test_a_patch_loses_only_its_secrets():
    patch = '@@ -1,2 +1,2 @@\n-KEY = os.environ["KEY"]\n+KEY = "{}"\n password = form.password'
    assert redact(patch.format(drawn("mixed:32", random.Random(0)))) == patch.format("[redacted]")
