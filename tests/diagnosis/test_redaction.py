"""Secrets are assembled from pieces here, so that no scanner takes this file for a leak."""

import pytest

from bot.diagnosis.redaction import redact
from bot.diagnosis.request import Request
from bot.rules.rule import Rule
from tests.diagnosis.jobs import explain, traceback

BODY = "aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5"
KEY_LINES = ["MIIEvQIBADANBgkqhkiG9w0BAQEFAASC" + BODY[:32], BODY + BODY[:28], "c2hvcnQ="]
KEY = "\n".join(["-----BEGIN " + "PRIVATE KEY-----", *KEY_LINES, "-----END " + "PRIVATE KEY-----"])
LEAKS = [
    ("token {}", "ghp_" + BODY),
    ("token {}", "ghs_" + "12345_eyJhbGciOiJFUzI1NiJ9." + BODY * 10 + "." + BODY),
    ("token {}", "github_pat_" + BODY + "_" + BODY),
    ("key {}", "AKIA" + "IOSFODNN7EXAMPLE"),
    ("key {}", "AIza" + BODY[:35]),
    ("session {}", "eyJhbGciOiJIUzI1NiJ9." + "eyJzdWIiOiIxMjM0In0." + BODY),
    ("cannot reach postgres://shop:{}@db/shop", "hunter2"),
    ("cannot reach https://ci:{}@example.org/x", "p@ss:w0rd"),
    ("DB_PASSWORD={} ./migrate", "hunter2"),
    ("AWS_SECRET_ACCESS_KEY={}", "wJalr/" + BODY),
    ("api_token='{}'", "two words"),
    ('{{"client_secret": "{}"}}', "hunter2"),
    ("  NPM_TOKEN: {}", "hunter2"),
    ("login --password {} -u ci", "hunter2"),
    ("Authorization: Bearer {}", "opaque-token"),
    ("{{'authorization': 'Basic {}'}}", "c2hvcDpodW50ZXIy"),
    ("GET https://example.org/log?sv=2024&sig={}&se=1", "abc%2Bdef%3D"),
    ("GET https://example.org/log?X-Amz-Signature={}", "0123456789abcdef"),
    ("AccountName=shop;AccountKey={};", BODY + "=="),
]


@pytest.mark.parametrize(("line", "secret"), LEAKS)
def test_no_secret_leaves_a_diagnosis(line, secret):
    diagnosis = explain(traceback("ValueError: " + line.format(secret)), Request(list_matches=True))
    assert "[redacted]" in diagnosis.causes[0].message
    assert secret[-6:] not in repr(diagnosis)


@pytest.mark.parametrize(
    "text",
    [
        "SyntaxError: Unexpected token: punc",
        "KeyError: 'GITHUB_TOKEN'",
        "GITHUB_TOKEN: ***",
        "tests/test_auth.py::test_password_reset FAILED",
        "https://example.org:8080/a@b",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b",
        "assert token == expected",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text


@pytest.mark.parametrize("prefix", ["", "E   "])
def test_a_private_key_is_masked_line_by_line(prefix):
    key = "".join(f"{prefix}{line}\n" for line in KEY.split("\n"))
    shown = repr(explain(traceback("ValueError: bad key") + key)) + redact(key)
    assert "BEGIN" in shown
    assert not any(line in shown for line in KEY_LINES)


def test_a_secret_is_masked_before_the_line_is_cut():
    for length in range(470, 490):
        assert "ghp_" not in repr(explain(traceback(f"ValueError: {'x' * length} ghp_{BODY}")))


def test_a_capture_of_part_of_a_secret_is_masked():
    rule = Rule(id="login", match=r"PASSWORD=..(?P<rest>\w+)", title="{rest}", reproduce="login {rest}")
    diagnosis = explain("refused: PASSWORD=hunter2\n", rules=(rule,))
    assert str(diagnosis.causes[0].title) == "[redacted]"
    assert "nter2" not in repr(diagnosis)


def test_a_tests_name_is_masked():
    assert BODY not in repr(explain(f"FAILED tests/test_a.py::test_login[ghp_{BODY}] - KeyError: 'NL'\n"))


def test_the_repositorys_own_patterns_apply():
    [cause] = explain(traceback("KeyError: customer ACME-1234"), redact=(r"ACME-\d+",)).causes
    assert cause.message == "KeyError: customer [redacted]"


def test_nothing_is_quoted_when_the_patterns_are_unknown():
    log = traceback("KeyError: ACME", "ACME.py:1") + "FAILED tests/test_a.py::test_ACME - KeyError: ACME\n"
    diagnosis = explain(log, Request(list_matches=True, list_passed=True), quote_logs=False)
    assert diagnosis.causes
    assert "ACME" not in repr(diagnosis)
