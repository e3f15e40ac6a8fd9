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
    # Glued to what comes before.
    ("output: ok\\n{}", "ghp_" + BODY),
    ("next=%2Flogin%3Ft%3D{}", "ghp_" + BODY),
    ("session {}", "eyJhbGciOiJkaXIifQ.." + "bbbbbbbbbbbb.cccccccccccc." + BODY),
    ("cannot parse {}", "LS0tLS1CRUdJTi" + "BSU0EgUFJJVkFURSBLRVktLS0tLQ" + BODY),
    ("got '...{}\\n-----END RSA " + "PRIVATE KEY-----'", BODY),
    ("cannot reach https://ci:{}@example.org/x", "pa/ss/w0rd"),
    ("cannot reach https://me@example.org:{}@example.org/x", "hunter2"),
    ("cannot clone https://{}:x-oauth-basic@example.org/x", BODY),
    ("cannot reach root:{}@tcp(db:3306)/shop", "hunter2"),
    ("Server=db;Uid=sa;Pwd={};", "hunter2"),
    ("DB_PASSWORD={}", "$ecret'hunter"),
    ('DB_PASSWORD="{}', "two words, cut off"),
    ("PASSWORD2={}", "hunter"),
    ("api_key={}", "letters"),
    ("Login(user=ci, password={})", "hunter"),
    ("password=b'{}'", "hunter2"),
    ("password: {}", "correcthorse"),
    ("aws_secret_access_key = {}", "wJalrXUtnFEMI/KMDENG/bPxRfiCY"),
    ("  SECRET_KEY_BASE: {}", BODY),
    ("environ({{'DB_PASS': '{}', 'CI': '1'}})", "hunter2"),
    ("environ({{'STRIPE_KEY': '{}'}})", "hunter2"),
    ("<password>{}</password>", "hunter2"),
    ("Command '['upload', '--password', '{}']' failed", "hunter2"),
    ("login --client-secret {} --quiet", "hunter"),
    ("curl -sS -u admin:{} https://example.org", "hunter2"),
    ("docker login -u ci -p {} example.org", "hunter2"),
    ("mysql -u root -p{} shop", "hunter2"),
    ("Authorization: ApiKey {}", BODY),
    ("Authorization: AWS4-HMAC-SHA256 SignedHeaders=host, Signature={}", BODY),
    ('Authorization: Digest username="ci", response="{}"', BODY),
    ("[(b'authorization', b'token {}')]", "opaque"),
    ("X-Auth-Token: {}", "abcdefghijklmnop"),
    ("Cookie: theme=dark; session={}", BODY),
    ('"https://example.org/log?sv=2024\\u0026sig={}"', BODY),
    ("GET /go?to=https%3A%2F%2Fexample.org%3Fsv%3D1%26sig%3D{}", BODY),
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
        "SyntaxError: Unexpected token: 'else'",
        "client = Client(token=token, password=self.password, auth=None)",
        'API_KEY = os.environ["API_KEY"]',
        "GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}",
        "pad_token_id=50256, max_tokens=512, token_count=15",
        "PASSWORD_FILE=db.txt CACHE_KEY=linux-py311 PWD=/srv persist-credentials=false",
        "error: option --token requires an argument",
        "could not read Password: terminal prompts disabled",
        "authorization: permission denied",
        "Expected -----BEGIN " + "PRIVATE KEY----- but found none",
        "--- PASS: TestRate2024 (0.00s)",
        "http://localhost:4873/@acme/shop",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text


def test_what_stands_around_a_secret_stays():
    assert redact("é test_login[password=hunter2] FAILED") == "é test_login[password=[redacted]] FAILED"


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
