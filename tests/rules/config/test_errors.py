"""Each fault has a line, and a message that says how to mend it."""

import pytest

from bot.rules.config.load import load_config

RULE = "rules:\n  - id: a\n"
FULL_RULE = RULE + "    contains: boom\n"


def only_fault(text):
    (fault,) = load_config(text).faults
    return f"{fault.line}: {fault.message}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rule: []", "1: unknown key `rule`; did you mean `rules`?"),
        ("Rules: []", "1: unknown key `Rules`; did you mean `rules`?"),
        (RULE + "    macth: x", "3: unknown key `macth`; did you mean `match`?"),
        (RULE + "    regex: x", "3: unknown key `regex`; did you mean `match`?"),
        (FULL_RULE + "    followed-by: x", "4: unknown key `followed-by`; did you mean `followed_by`?"),
        ("comment:\nfooter: hi", "2: unknown key `footer`; indent it under `comment`"),
        ("skip:\n  redact: x", "2: unknown key `redact`; it belongs at the top level, not indented"),
        ("unstable: {zzz: 1}", "1: unknown key `zzz`; the keys here are `jobs`"),
        ("redact: a\n\nredact: b", "3: duplicate key `redact`; join it with the one on line 1"),
        (FULL_RULE + "  - {id: a, contains: b}", "4: duplicate id `a`; rename this rule or the one on line 2"),
        ("rules:\n  - contains: x", "2: this rule needs an `id`"),
        (RULE, "2: this rule needs `match` (an RE2 pattern) or `contains` (plain text)"),
        (FULL_RULE + "    match: x", "3: a rule takes `match` or `contains`, not both"),
        (RULE + "    match: ''", "3: an empty pattern would match every line"),
        (FULL_RULE + "    within: many", "4: `within` must be a whole number, not `many`"),
        (FULL_RULE + "    within: 0", "4: `within` must be from 1 to 1,000, not `0`"),
        ("skip: {drafts: maybe}", "1: `drafts` must be `true` or `false`, not `maybe`"),
        ("ignore: nightly", "1: `ignore` must hold keys such as `jobs`, `lines`, not the text `nightly`"),
        ("paths: [a]", "1: `paths` must hold `key: value` pairs, not a list"),
        (
            RULE + "    match: '(?P<name>.+)'\n    title: The {nmae} schema",
            "4: `title` names `{nmae}`, which the pattern does not capture; did you mean `name`?",
        ),
        (
            FULL_RULE + "    known: {until: 01/03/2027}",
            "4: `until` must be a date such as 2027-03-01, not `01/03/2027`",
        ),
        (FULL_RULE + "    known: {until: 0}", "4: `until` must be a date such as 2027-03-01, not `0`"),
    ],
)
def test_a_wrong_key_or_value(text, expected):
    assert only_fault(text) == expected


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ("rules:\n\t- id: a", 2, "indented with a tab"),
        (RULE + "\tcontains: x", 3, "indented with a tab"),
        ("rules:\n\u3000- id: a", 2, "typographic space"),
        (RULE + '    match: "\\d+"', 3, "put the value in single quotes"),
        (RULE + '    match: "\\bword"', 3, "backspace"),
        (RULE + "    contains: error: boom", 3, "must be in single quotes"),
        (RULE + "    contains: 'can't'", 3, "write a quote twice"),
        (RULE + "    contains: “boom”", 3, "curly quotes"),
        (RULE + "    contains: !important", 3, "reads as a tag"),
        (RULE + "    match: [a-z]", 3, "put it in single quotes"),
        (RULE + "    match: |\n      a\n      b", 3, "use `followed_by`"),
        ("redact: |\n  acme_\\w+\n  shop_\\w+", 1, "list one for each line"),
        (FULL_RULE + "    title: {name} is stale", 4, "put it in single quotes"),
        (FULL_RULE + "    advice: `make` it", 4, "put it in single quotes"),
        (FULL_RULE + "    jobs: [*lint]", 4, "put the value in quotes"),
        (FULL_RULE + "    role: wraper", 4, "did you mean `wrapper`?"),
        (FULL_RULE + "    known: {issue: '#12'}", 4, "must be a URL"),
        (RULE + "    contains: 'boom\n    title: x\n\n", 3, "a quote opens on this line and is not closed"),
        (FULL_RULE + "<<<<<<< HEAD\nredact: a", 4, "merge conflict"),
        ("```yaml\n" + FULL_RULE, 1, "code fence"),
        ("redact: a\n---\nredact: b", 3, "second YAML document"),
        ("redact: a\n# café".encode("cp1252"), 1, "save the file as UTF-8"),
        ("redact: a".encode("utf-16-le"), 1, "save the file as UTF-8"),
        ("rules:\n  -id: a\n    match: b", 2, "dash must be followed by a space"),
        ("rules:\n-id: a\n  match: b", 2, "dash must be followed by a space"),
        ("rules\n  - id: a\n    match: b", 1, "lacks its colon"),
        ("skip:\n  drafts: true\nrules\n\n  - id: a", 3, "colon"),
        ("comment:\n   dry_run: true\n  footer: a", 2, "one space more"),
        ("rules:\n  -  id: a\n    match: b", 2, "one space more"),
        ("rules:\n   - id: a\n    match: b", 2, "one space more"),
        ("rules:\n  - id: a\n     match: b\n    title: c", 3, "indentation"),
        ("redact: a\x1b[0m", 1, "U+001B"),
        ("- id: a", 1, "the file must hold keys"),
        ("extends: https://example.org/acme/ci", 1, "`REPO` or `OWNER/REPO`"),
        ("extends: acme/..", 1, "`REPO` or `OWNER/REPO`"),
    ],
)
def test_a_slip_in_the_yaml(text, line, remedy):
    fault = only_fault(text)
    assert fault.startswith(f"{line}: ")
    assert remedy in fault


@pytest.mark.parametrize(
    ("pattern", "remedy"),
    [
        ("a(?=b)", "no lookahead; match that text too, or use `followed_by`"),
        ("a(?!b)", "no negative lookahead; put what must not match in the rule's `unless`"),
        ("(?<=a)b", "no lookbehind"),
        ("(?<!a)b", "no negative lookbehind"),
        (r"(a)\1", "no backreference; write the group's pattern again"),
        ("(?P<a>x)(?P=a)", "no backreference"),
        ("(?>a)", "no atomic group"),
        ("a++", "no possessive repeat"),
        ("(?x) a", "no verbose mode"),
        (r"a\Z", "use `$`"),
        (r"C:\Users", "a backslash itself is written"),
        ("a{2000}", "up to 1,000"),
        ("*failed*", "any text is `.*`"),
        ("exit(1", "use `contains`"),
        ("[z-a]", "invalid character class range: z-a"),
    ],
)
@pytest.mark.parametrize("key", ["match", "contains: x\n    unless", "contains: x\n    followed_by"])
def test_a_pattern_that_re2_refuses(key, pattern, remedy):
    assert remedy in only_fault(f"{RULE}    {key}: '{pattern}'")


def test_all_faults_are_told_at_once_in_the_order_of_the_file():
    text = RULE + "    match: (\n    within: x\nignore: {lines: [ok, '[']}\nredact: ['(?=a)']\nskp: {}"
    assert [fault.line for fault in load_config(text).faults] == [3, 4, 5, 6, 7]


@pytest.mark.parametrize("title", ["${HOME} is unset", "{0} and {a.b} and {}", "{test} failed in {file}:{line}"])
def test_braces_that_need_no_capture(title):
    assert load_config(f"{FULL_RULE}    title: '{title}'").faults == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("disable: [python/exeption]", "unknown rule or pack `python/exeption`; did you mean `python/exception`?"),
        ("disable: [pytset]", "unknown rule or pack `pytset`; did you mean `pytest`?"),
        ("disable: [zzzz]", "unknown rule or pack `zzzz`; `whyred rules` lists them"),
        ("override: {gpu-leak: {title: x}}", "unknown built-in rule `gpu-leak`; did you mean `pytorch/gpu-leak`?"),
        ("retry: {categories: [timout]}", "no rule has the category `timout`; did you mean `timeout`?"),
    ],
)
def test_an_unknown_name_is_a_warning_and_the_rest_applies(text, expected):
    loaded = load_config(FULL_RULE + text)
    assert [(warning.line, warning.message) for warning in loaded.warnings] == [(4, expected)]
    assert [rule.id for rule in loaded.config.rules] == ["a"]


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        (r"match: Step #\d+ failed", r"#\d+ failed"),
        ("title: Flaky, see #12", "#12"),
        ("title: Café 💥  #{number}", "#{number}"),
        ("contains: ##[error]Boom", "##[error]Boom"),
    ],
)
def test_a_value_that_yaml_cuts_at_a_hash_is_a_warning(text, lost):
    (warning,) = load_config(f"{RULE}    {text}").warnings
    assert warning.line == 3
    assert warning.message.startswith(f"YAML takes `{lost}` for a comment; put the value in single quotes")


@pytest.mark.parametrize(
    "text",
    [
        "title: 'See #12'",
        "title: 'Flaky' #12",
        "title: Flaky # see #12",
        "title: Flaky #todo",
        "advice: |\n      See #12",
    ],
)
def test_a_quoted_hash_or_a_real_comment_is_no_warning(text):
    loaded = load_config(f"{FULL_RULE}    {text}")
    assert loaded.faults + loaded.warnings == ()


def test_a_rule_with_a_built_in_id_is_warned_of_and_applies():
    loaded = load_config("rules: [{id: python/exception, contains: x}]")
    [warning] = loaded.warnings
    assert "use `override`" in warning.message
    assert [rule.contains for rule in loaded.config.rules] == ["x"]


def test_an_override_can_name_only_the_captures_of_its_rule():
    assert "`{zzz}`" in only_fault("override: {python/exception: {title: 'A {zzz}'}}")
