"""Whatever strangers write, GitHub renders only the links, images, HTML and mentions that we or the config wrote."""

import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from cmarkgfm import Options, github_flavored_markdown_to_html
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.diagnosis import UnreadableLog, diagnose
from bot.diagnosis.compared import ComparedLine, LineKind
from bot.diagnosis.result import Cause, Diagnosis, FlakyTest, Line, Location
from bot.report.comment.render import render
from bot.report.comment.templates import as_markdown
from bot.report.explain import ExplainedLog
from bot.report.model import ConfigNotice, FileLink, Report, Rerun, RerunState
from bot.report.offline import comment_for_logs
from bot.rules.config.errors import Fault
from bot.rules.config.load import load_config
from bot.rules.config.model import CommentOptions
from bot.rules.phrase import Phrase
from bot.verdicts.commit import Tally
from bot.verdicts.job import FailedJob, Reading, StepRef
from bot.verdicts.model import Finding, Judgement, Kind, Verdict

OURS = "https://ours.example/"
TAGS = {"h3", "h4", "p", "pre", "code", "strong", "em", "b", "a", "ul", "li", "hr", "blockquote", "details", "summary"}
TAGS |= {"div", "table", "thead", "tbody", "tr", "th", "td"}
LIVE = re.compile(r"@\w|#\d|GH-\d|\b[0-9a-f]{7,40}\b|evil\.\w|:smile:")

PIECES = [
    *"`\\\n\r\t |<>[]()*_~&\"'!#@$-=:\0\x0b\x85\u2028\u202e\ud800x",
    *["``", "```", "`" * 90, "`" * 300, "~~~", "\n\n", "    ", "\n```\n", "|---|", "<!--", "-->", "]]>", "[^1]"],
    *["@evil", "#12", "GH-12", "evil/repo#1", "deadbeef1", "www.evil.com", "https://evil.com", "a@evil.com", ":smile:"],
    *["[x](https://evil.com)", "![x](https://evil.com/x.png)", "<img src=x>", "<a href='//evil.com'>", "&#64;evil"],
    *["</code>", "</pre>", "</summary>", "</details>", "<script>", "{x}", "whyredhole0x", "evil", "12"],
]
hostile = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join)
TEMPLATES = [
    "{x}",
    "Bad {x} and {x}.",
    "`{x}`",
    "Run `make {x}` or ``a ` {x}``",
    "`a`{x}`b`",
    "an open ` {x}",
    "\\{x}",
    "@{x} #{x} GH-{x} www.{x}.com :{x}:",
    "**{x}** _{x}_",
    "```sh\nmake {x}\n\n{x}\n```",
    "```sh\nnever closed {x}",
    "text\n\n    make {x}",
    "- {x}\n  - `{x}`\n\n> {x}",
    "| a | b |\n|---|---|\n| {x} | `{x}` |",
    "<div>{x}</div>",
    "<code>{x}</code> <b>{x}</b>",
    f"[{{x}}]({OURS}) [docs]({OURS}{{x}}.html) {OURS}{{x}}",
]


class Page(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.open, self.tags, self.links, self.prose, self.comments = [], set(), [], "", []
        markdown.encode()  # GitHub takes no lone surrogate.
        self.feed(github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name != "lang" and name != "class"]
        self.open += [] if tag == "hr" else [tag]
        self.prose += " "

    def handle_endtag(self, tag):
        assert tag == "hr" or self.open.pop() == tag

    def handle_data(self, text):
        if not {"code", "pre", "a"} & set(self.open):  # Where GitHub looks for mentions and references.
            self.prose += text

    def handle_comment(self, text):
        self.comments.append(text)


def assert_inert(comment):
    page = Page(comment)
    assert page.open == []
    assert page.tags <= TAGS
    assert page.comments == [" whyred "]
    assert all(link.startswith(OURS) for link in page.links)
    assert not LIVE.search(page.prose)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    texts=st.lists(hostile, min_size=4, max_size=4),
    templates=st.lists(st.sampled_from(TEMPLATES), min_size=2, max_size=2),
    kind=st.sampled_from(Kind),
    open_causes=st.integers(0, 1),
)
@example(texts=["", "", "evil", ""], templates=["{x}.com", "Bad {x} and {x}."], kind=Kind.NEW, open_causes=1)
def test_every_text_of_a_report_is_inert(texts, templates, kind, open_causes):
    name, message, value, other = texts
    title, advice = (Phrase(template, {"x": value}) for template in templates)
    cause = Cause(
        rule="r",
        category="test",
        title=title,
        advice=advice,
        message=message,
        fingerprint="f",
        location=Location(other, 1),
        tests=(name, other),
        reproduce=message,
        excerpt=(Line(1, other), Line(5, message)),
    )
    diagnosis = Diagnosis(causes=(cause,), flaky=(FlakyTest(value),), warnings=(message,), truncated=True)
    job = FailedJob(
        name=name,
        workflow=other,
        url=OURS + value,
        step=StepRef(name=value, number=1),
        reading=Reading(diagnosis=diagnosis),
    )
    jobs = (job, replace(job), replace(job, url=f"javascript:{other}"))
    has_evidence = kind in (Kind.NEW, Kind.ON_BASE, Kind.FLAKY, Kind.KNOWN)
    verdict = Verdict(kind, OURS + name if has_evidence else None)
    left_over = ComparedLine(0, 0, 1, LineKind.ERROR, 0, "", "", 1, message)
    report = Report(
        tally=Tally(failed=4),
        sha="a" * 40,
        base=other,
        judgements=(
            *(Judgement(each, (Finding(each, cause, verdict),), (left_over,)) for each in jobs),
            Judgement(FailedJob(name=message, reading=Reading(problem=name))),
        ),
        sources={cause.location: FileLink(cause.location, OURS + other, changed=True)},
        config_notices=(ConfigNotice(path=name, faults=(Fault(1, message),), proposed=True),),
        reruns=(Rerun(name, RerunState.IMPOSSIBLE),),
        options=CommentOptions(open_causes=open_causes),
    )
    assert_inert(render(report))
    assert_inert(render(replace(report, tally=Tally())))


CONFIG = load_config("rules: [{id: own, match: 'oops (?P<x>.*)', title: 'No {x}', advice: 'See `{x}` or {x}.'}]").config


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(job=hostile, text=hostile, lead=st.sampled_from(["", "oops ", "ValueError: ", "FAILED tests/a.py::", "error: "]))
def test_any_log_and_job_name_are_inert(job, text, lead):
    try:
        log = ExplainedLog(job, job, diagnose(f"{lead}{text}\n".encode(errors="replace"), CONFIG.policy))
    except UnreadableLog as error:
        log = ExplainedLog(job, job, error=str(error))
    assert_inert(comment_for_logs([log], CONFIG))


@pytest.mark.parametrize(
    ("template", "value", "markdown"),
    [
        ("The {x} schema is stale", "billing", "The billing schema is stale"),
        ("The {x} schema is stale", "@acme", "The `@acme` schema is stale"),
        ("Run `make {x}`.", "a`b", "Run ``make a`b``."),
        ("Ask @{x}", "bob", "Ask @`bob`"),
        ("Ask @acme/gpu about ${x} and {y}", "z", "Ask @acme/gpu about ${x} and {y}"),
    ],
)
def test_a_phrase_stays_readable_markdown(template, value, markdown):
    assert as_markdown(Phrase(template, {"x": value})) == markdown


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://docs.example/errors/{x}.html", ["https://docs.example/errors/.evil%2F1.html"]),
        ("https://docs.example{x}", []),
        ("https://git.example/acme/app/issues/{x}", []),
        ("{x}", []),
    ],
)
def test_a_capture_may_choose_a_page_but_not_a_site_or_an_issue(url, expected):
    assert Page(as_markdown(Phrase(f"[docs]({url})", {"x": ".evil/1"}))).links == expected
