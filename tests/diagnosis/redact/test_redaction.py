"""Secrets are assembled from pieces here, so that no scanner takes this file for a leak."""

import base64
import json
import random
import re
import string

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from bot.diagnosis.redact.redaction import redact
from bot.diagnosis.request import Request
from bot.rules.rule import Rule
from tests.diagnosis.jobs import explain, traceback

BODY = "aB3dE5gH7jK9mN1pQ3sT5vW7yZ9bC1dE3fG5"
KEY_LINES = ["MIIEvQIBADANBgkqhkiG9w0BAQEFAASC" + BODY[:32], BODY + BODY[:28], "c2hvcnQ="]
KEY = "\n".join(["-----BEGIN " + "PRIVATE KEY-----", *KEY_LINES, "-----END " + "PRIVATE KEY-----"])
ESCAPES = ["\\x1b", "\\u001b", "\\\\u001B", "\\033", "\\e", "ESC"]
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
    ("API_TOKEN='{}'", "two words"),
    ('{{"client_secret": "{}"}}', "hunter2"),
    ("  NPM_TOKEN: {}", "hunter2"),
    ("login --password {} -u ci", "hunter2"),
    ("Authorization: Bearer {}", "opaque-token"),
    ("Authorization: Basic {}", "dTpw"),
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
    # Among colour codes that are spelt out.
    *((f"got '{escape}[31m{{}}{escape}[0m'", "AKIA" + "IOSFODNN7EXAMPLE") for escape in ESCAPES),
    *((f"got '{escape}[1mpassword{escape}[0m: {{}}'", "hunter2") for escape in ESCAPES),
    ('{{\\\\\\"Authorization\\\\\\": \\\\\\"Bearer {}', "opaque"),
    # After a command's own flag.
    ("twine upload -u ci -p {} dist/shop.whl", "hunter2"),
    ("redis-cli -h cache -a {} ping", "hunter"),
    ("keytool -list -storepass {} -keystore release.jks", "changeit"),
    ("keytool -importkeystore -srckeypass {} -noprompt", "changeit"),
    ("openssl pkcs12 -passin pass:{} -in shop.p12", "hunter"),
    ("smtp: user: ci, pass: {}", "hunter2"),
    ("cargo login {}", "cio" + BODY[:32]),
    ("sqlcmd -S db -U sa -P '{}' -Q go", "two words"),
    ("curl -sSu 'admin:{}' https://example.org", "two words"),
    ("/usr/bin/mysqldump -p'{}' shop", "hunter2"),
    # A name and its value, side by side.
    ("aws configure set aws_secret_access_key {}", "wJalr/" + BODY),
    ("npm config set //example.org/:_authToken {}", "hunter2"),
    ("gh secret set DB_PASSWORD --body {}", "hunter"),
    ("ENV DB_PASSWORD {}", "hunter"),
    ("[('user', 'ci'), ('password', '{}')]", "hunter"),
    ('<add key="ClearTextPassword" value="{}" />', "hunter"),
    ("ParameterKey=DbPassword,ParameterValue={}", "hunter"),
    ("EnvVar{{Name:DB_PASSWORD,Value:{},}}", "hunter"),
    ("[password] => {}", "hunter2"),
    ("password: str = '{}'", "two words"),
    ('Config {{ password: Some("{}") }}', "two words"),
    ("{{&quot;password&quot;:&quot;{}&quot;}}", "hunter"),
    ("get(url, auth=('ci', '{}'))", "hunter"),
    ("SMTP_PW={}", "hunter"),
    ("{{User:ci Password:{} Host:db}}", "hunter2"),
    ("spring.datasource.password:{}", "hunter2"),
    ("CREATE USER ci WITH PASSWORD '{}'", "hunter"),
    ("+ psql -c 'ALTER USER ci PASSWORD '\\''{}'\\'''", "hunter"),
    ("+ mysql -e 'CREATE USER ci IDENTIFIED BY '\\''{}'\\'''", "hunter"),
    # Quoted together with its flag.
    ("+ mvn '-Dgpg.passphrase={}' deploy", "correct horse battery"),
    ("+ docker run -e 'POSTGRES_PASSWORD={}' postgres", "correct horse battery"),
    ("['mysql', '-p{}', 'shop']", "correct horse battery"),
    ("RUN echo {} | docker login -u ci --password-stdin", "hunter2"),
    ("bundle config gems.example.org ci:{}", "hunter"),
    ("skopeo copy --dest-creds ci:{} shop", "hunter"),
    ("sqlplus -s ci/{}@db", "hunter"),
    ("smbclient -U ci%{} //files/shop", "hunter"),
    ("ConvertTo-SecureString '{}' -AsPlainText", "hunter"),
    ("PRIVATE%20KEY-----%0A{}%0A", "c2hvcnQ%2Bc2hvcnQ"),
]
SECRET = "hunter2"
STRUCTURES = [
    ["docker", "login", "-u", "ci", "-p", SECRET, "example.org"],
    ["curl", "-u", f"admin:{SECRET}", "https://example.org"],
    ["mysql", "-u", "root", f"-p{SECRET}", "shop"],
    ["twine", "upload", "-p", SECRET, "shop.whl"],
    ["redis-cli", "-a", SECRET, "ping"],
    ["jarsigner", "-storepass", SECRET, "shop.jar"],
    ["openssl", "rsa", "-passin", f"pass:{SECRET}", "-check"],
    ["aws", "configure", "set", "aws_secret_access_key", SECRET, "--debug"],
    ["openssl", "enc", "-d", "-k", SECRET, "-in", "keys.enc"],
    ["any-client", "-u", "ci", "-p", SECRET, "shop"],
    ["poetry", "config", "http-basic.shop", "ci", SECRET, "--local"],
    ["htpasswd", "-bc", "users", "ci", SECRET],
    ["rabbitmqctl", "add_user", "ci", SECRET],
    [{"Name": "/shop/db/password", "Type": "SecureString", "Value": SECRET}, "next"],
    [{"password": {"sensitive": True, "value": SECRET}}, "next"],
    [["password", SECRET], "next"],
    [{"name": "DB_PASSWORD", "value": SECRET}, "next"],
    [{"Value": SECRET, "Key": "api_token"}, "next"],
    [{"password": SECRET}, "next"],
]
SPELLINGS = {
    "python": repr,
    "json": json.dumps,
    "compact": lambda value: json.dumps(value, separators=(",", ":")),
    "escaped": lambda value: json.dumps(json.dumps(value)),
    "escaped twice": lambda value: json.dumps(json.dumps(json.dumps(value))),
}
BASE62 = string.ascii_letters + string.digits
HEX = "0123456789abcdef"


def drawn(alphabet, length, seed=0):
    return "".join(random.Random(seed).choices(alphabet, k=length))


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
        f"pulled shop@sha256:{drawn(HEX, 64)}",
        f"wanted sha512-{base64.b64encode(random.Random(0).randbytes(64)).decode()}",
        f"example.org/shop v1.2.0 h1:{drawn(BASE62, 43)}=",
        f"no cache for Linux-pip-{drawn(HEX, 64)} or commit_{drawn(HEX, 40)}",
        f"in /tmp/pip-install-x/numpy_{drawn(HEX, 32)}/setup.py",
        "request req-123e4567-e89b-12d3-a456-426614174000 failed",
        "test_shouldReturn404WhenUserIsNotFoundInV2Api FAILED",
        "test_conv2d_nhwc_f16_k3_s1_p0_cuda_bfloat16 FAILED",
        "at org.acme.XMLHttpRequestIOErrorHandlerTest.testUTF8ToUTF16LEWithBOM",
        "undefined symbol: _ZN3c104impl8GPUTrace13gpuTraceStateE",
        "/home/runner/work/Shop2/Shop2/src/main/java/org/acme/TaxRateTest",
        "fields = ['username', 'password', 'email']",
        "failed to set password for user ci",
        "docker run --name mysql -p 3306:3306 mysql:8",
        "docker login example.org && mkdir -p build",
        "docker login -u ci -p *** example.org",
        "cargo login failed",
        "lib/rubygems_integration_helper.rb:12 in xai-sdk-python-1.2.3-py3-none-any.whl",
        "pass: 12",
        f"no cache for modules-v6-X64-Linux-{drawn(HEX, 64)}",
        f"in .gradle/dists/gradle-8.1-bin/{drawn(string.ascii_lowercase + string.digits, 25)}/gradle-8.1",
        f"GET https://example.org/packages/51/d2/{drawn(HEX, 60)}/Shop-1.0.whl",
        "docker network rm shop_network_123e4567e89b42d3a456426614174000",
        "Scan secrets: gitleaks",
        '{"name": "DB_HOST", "value": "db.example.org"}',
        "build (ubuntu-24.04, token, 3.12) / auth (password, sqlite)",
        "e2e-tests-kubernetes-v1.29-ipv6-x86_64-shard-3-of-12",
        "at Object.<anonymous> (src/password.test.js:101:25)",
        "app/models/password.rb:12:in 'validate'",
        "[ERROR]   UserTest.changePassword:57->helper:12 expected",
        "Could not find com.auth0:java-jwt:4.4.9.",
        "Could not resolve io.jsonwebtoken:jjwt-api:jar:0.12.6",
        "Execution failed for task ':credentials:compileTestFixturesJava'.",
        "pushed shop/test-auth:3.0.0-dev.1",
        '"jsonwebtoken": "^9.0.2",',
        "Error: Missing required secret: DEPLOY_KEY",
        "Could not load credentials: CredentialsProviderError",
        "PasswordMismatchException: Mismatch",
        "usage: deploy [-h] --password PASSWORD",
        "cargo test -p login -p auth-core",
        "pytest tests/login -p no:cacheprovider",
        " PASS  src/i18n.test.js",
        "test_password_reset: FAILED",
        "PASSWORD_RESET_TIMEOUT = 259200",
        "apt-get install openssl; make -k install",
        "sqlplus -s /nolog @deploy/schema.sql",
        "git diff -U 3 -p HEAD~1",
        "psql -U ci -p 5432 shop",
        "bundle config mirror.example.org https://example.org",
        "sh -c 'MYSQL_ALLOW_EMPTY_PASSWORD=yes make test'",
        "{'password': ['This field is required.']}",
        'secret "regcred" not found',
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text) == text


def test_what_stands_around_a_secret_stays():
    assert redact("é test_login[password=hunter2] FAILED") == "é test_login[password=[redacted]] FAILED"


def test_a_passphrase_takes_the_rest_of_its_line():
    assert redact("env:\n  GPG_PASSPHRASE: my old horse\n  CI: 1") == "env:\n  GPG_PASSPHRASE: [redacted]\n  CI: 1"


def test_a_command_in_quotes_loses_only_its_secret():
    assert redact("sh -c 'API_TOKEN=hunter2 make deploy'") == "sh -c 'API_TOKEN=[redacted] make deploy'"


@pytest.mark.parametrize("prefix", ["", "E   "])
def test_a_private_key_is_masked_line_by_line(prefix):
    key = "".join(f"{prefix}{line}\n" for line in KEY.split("\n"))
    shown = repr(explain(traceback("ValueError: bad key") + key)) + redact(key)
    assert "BEGIN" in shown
    assert not any(line in shown for line in KEY_LINES)


@pytest.mark.parametrize("structure", STRUCTURES, ids=str)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_only_the_secret_is_taken_from_a_list_or_a_record(structure, spelling):
    text = SPELLINGS[spelling](structure)
    assert redact(text) == text.replace(SECRET, "[redacted]")


@pytest.mark.parametrize(
    "text",
    [
        "- name: DB_PASSWORD\n  value: {}\n",
        '  "name": "API_KEY",\n  "value": "{}"\n',
        "  spawnargs: [\n    'login',\n    'example.org',\n    '-p',\n    '{}'\n  ]\n",
        "DB_PASSWORD\t{}\n",
        "| DB_PASSWORD | {} |\n",
    ],
)
def test_a_value_that_the_layout_of_lines_ties_to_its_name(text):
    assert redact(text.format(SECRET)) == text.format("[redacted]")
    shown = repr(explain(traceback("ValueError: bad pod") + text.format(SECRET)))
    assert "[redacted]" in shown
    assert SECRET not in shown


@pytest.mark.parametrize("joint", ["\n", "\nE   ", "\\n", " ", "\\n' +\n    '"])
@pytest.mark.parametrize(
    ("generate", "form"),
    [
        (lambda: rsa.generate_private_key(65537, 1024), "TraditionalOpenSSL"),
        (lambda: ec.generate_private_key(ec.SECP256R1()), "PKCS8"),
        (ed25519.Ed25519PrivateKey.generate, "PKCS8"),
        (ed25519.Ed25519PrivateKey.generate, "OpenSSH"),
    ],
)
def test_a_private_key_whose_header_actions_masked(generate, form, joint):
    encoding = serialization.Encoding.PEM, getattr(serialization.PrivateFormat, form), serialization.NoEncryption()
    rows = generate().private_bytes(*encoding).decode().splitlines()[1:-1]
    log = traceback("ValueError: bad key " + joint.join(["***", *rows, "***"]))
    for shown in (repr(explain(log)), redact(log)):
        assert "[redacted]" in shown
        assert [row for row in rows if row in shown] == []


@pytest.mark.parametrize(
    ("prefix", "alphabet", "length"),
    [
        ("sk-svcacct-", BASE62 + "_-", 120),
        ("rubygems_", HEX, 48),
        ("gldt-", BASE62 + "_-", 20),
        ("dckr_oat_", BASE62 + "_-", 32),
        ("bkua_", HEX, 40),
        ("sntrys_", BASE62 + "+/", 150),
        ("pul-", HEX, 40),
        ("dapi", HEX, 32),
    ],
)
def test_a_known_vendors_token_is_always_masked(prefix, alphabet, length):
    for seed in range(100):
        body = drawn(alphabet, length, seed)
        assert body[4:-4] not in redact(f"refused {prefix}{body} twice")


@pytest.mark.parametrize("prefix", ["acme_", "zq-live-", "ACME_v2_"])
@pytest.mark.parametrize("alphabet", [BASE62, BASE62 + "_-", BASE62 + "+/", string.ascii_lowercase + string.digits])
def test_an_unknown_vendors_token_is_nearly_always_masked(prefix, alphabet):
    bodies = [drawn(alphabet, 40, seed) for seed in range(200)]
    assert sum(body[10:30] not in redact(f"refused {prefix}{body}") for body in bodies) >= 196


def test_an_unknown_token_keeps_its_prefix_which_says_what_to_rotate():
    assert redact(f"acme_{BODY} or acme_{drawn(HEX, 40)}.") == "acme_[redacted] or acme_[redacted-2]."


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (f"deploy (prod, ghp_{BODY}, 3.12)", "deploy (prod, [redacted], 3.12)"),
        (f"deploy-eu-west-acme_{BODY} / push", "deploy-eu-west-acme_[redacted] / push"),
        (f"deploy (prod, ghp_{BODY[:12]}...", "deploy (prod, [redacted]"),
        (f"deploy \x1b[31mghp_{BODY[:9]}\u202e{BODY[9:]}", "deploy \x1b[31m[redacted]"),
        ("Run docker login -u ci -p hunter2", "Run docker login -u ci -p [redacted]"),
    ],
)
def test_a_jobs_name_loses_only_its_secret(name, shown):
    assert redact(name) == shown
    assert redact(shown) == shown


def test_a_secret_is_masked_before_the_line_is_cut():
    for length in range(470, 490):
        diagnosis = explain(traceback(f"ValueError: {'x' * length} ghp_{BODY}"))
        assert diagnosis.causes[0].message[:499] == f"ValueError: {'x' * length} [redacted]"[:499]
        assert "ghp_" not in repr(diagnosis)


def test_a_capture_of_part_of_a_secret_is_masked():
    rule = Rule(id="login", match=r"PASSWORD=..(?P<rest>\w+)", title="{rest}", reproduce="login {rest}")
    diagnosis = explain("refused: PASSWORD=hunter2\n", rules=(rule,))
    assert str(diagnosis.causes[0].title) == "[redacted]"
    assert "nter2" not in repr(diagnosis)


def test_a_tests_name_is_masked():
    diagnosis = explain(f"FAILED tests/test_a.py::test_login[ghp_{BODY}] - KeyError: 'NL'\n")
    assert re.fullmatch(r"tests/test_a.py::test_login\[\[redacted:\w{6}\]\]", diagnosis.causes[0].tests[0])
    assert diagnosis.causes[0].reproduce == "pytest tests/test_a.py::test_login"
    assert BODY not in repr(diagnosis)


def test_a_go_subtest_with_a_secret_is_reproduced_by_its_whole_test():
    [cause] = explain(f"--- FAIL: TestLogin/ghp_{BODY} (0.00s)\n    a_test.go:5: refused\nFAIL\n").causes
    assert cause.reproduce == "go test ./... -run TestLogin"


def test_a_short_password_goes_into_no_hash_without_the_salt():
    def kept(password, salt):
        url = f"postgres://ci:{password}@db"
        [cause] = explain(f"FAILED tests/test_a.py::test_up[{url}] - OSError: no {url}\n", Request(salt=salt)).causes
        return cause.fingerprint, cause.tests[0], cause.signature(cause.tests[0])

    fingerprints, names, signatures = zip(kept("horse", b"1"), kept("horse", b"2"), kept("mouse", b"1"), strict=True)
    assert [len(set(each)) for each in (fingerprints, names, signatures)] == [1, 3, 3]
    assert kept("horse", b"1") == kept("horse", b"1")


def test_the_repositorys_own_patterns_apply():
    [cause] = explain(traceback("KeyError: customer ACME-1234"), redact=(r"ACME-\d+",)).causes
    assert cause.message == "KeyError: customer [redacted]"


def test_nothing_is_quoted_when_the_patterns_are_unknown():
    log = traceback("KeyError: ACME", "ACME.py:1") + "FAILED tests/test_a.py::test_ACME - KeyError: ACME\n"
    diagnosis = explain(log, Request(list_matches=True, list_passed=True), quote_logs=False)
    assert diagnosis.causes
    assert "ACME" not in repr(diagnosis)
