"""What script/screenshot shows: the real server's comment, rendered by GitHub's parser in a style like GitHub's."""

import asyncio
import re
import sys
import tempfile

from cmarkgfm import Options, github_flavored_markdown_to_html

from tests.browser import open_page
from tests.review.scenes import finished_run
from tests.server import Server
from tests.standin import StandIn, actions_log

TESTS = """\
=================================== FAILURES ===================================
_______________________________ test_dutch_vat _________________________________
tests/test_checkout.py:31: in test_dutch_vat
    assert total(basket, country="NL") == 12.10
shop/tax.py:42: in rate
    return RATES[country]
E   KeyError: 'NL'
______________________________ test_dutch_invoice ______________________________
tests/test_invoice.py:18: in test_dutch_invoice
    invoice = bill(basket, country="NL")
shop/tax.py:42: in rate
    return RATES[country]
E   KeyError: 'NL'
=========================== short test summary info ============================
FAILED tests/test_checkout.py::test_dutch_vat - KeyError: 'NL'
FAILED tests/test_invoice.py::test_dutch_invoice - KeyError: 'NL'
2 failed, 212 passed in 9.41s
"""
TAX = "\n" * 40 + "def rate(country):\n    return RATES.get(country, DEFAULT_RATE)\n"
TYPES = """\
shop/stock.py:17: error: Name "Shelf" is not defined  [name-defined]
Found 1 error in 1 file (checked 48 source files)
"""
STYLE = """
body { margin: 0; font: 14px/1.5 -apple-system, "Segoe UI", "Liberation Sans", sans-serif; color: #1f2328 }
article { width: 820px; border: 1px solid #d1d9e0; border-radius: 6px; overflow: hidden }
header { padding: 8px 16px; background: #f6f8fa; border-bottom: 1px solid #d1d9e0; color: #59636e }
header b { color: #1f2328 }
header span { padding: 0 6px; border: 1px solid #d1d9e0; border-radius: 2em; font-size: 12px }
main { padding: 16px 16px 0 }
h3, h4 { margin: 24px 0 16px; line-height: 1.25 }
h3 { margin-top: 0; font-size: 1.25em }
p, ul, pre, details, blockquote { margin: 0 0 16px }
ul { padding-left: 2em }
li + li { margin-top: .25em }
a { color: #0969da }
code { padding: .2em .4em; border-radius: 6px; background: #818b981f; font: 85% "Liberation Mono", monospace }
pre { padding: 16px; border-radius: 6px; background: #f6f8fa; overflow: auto }
pre code { padding: 0; background: none }
.added { color: #116329; background: #dafbe1 }
.removed { color: #82071e; background: #ffebe9 }
hr { height: .25em; margin: 24px 0; border: 0; background: #d1d9e0 }
blockquote { padding: 0 1em; border-left: .25em solid #d1d9e0; color: #59636e }
"""


def posted_comment():
    with StandIn() as github, tempfile.TemporaryDirectory() as directory, Server(github, directory) as server:
        repo = github.repository("acme/shop", files={"shop/tax.py": TAX, "shop/stock.py": ""})
        matrix = [f"test ({version})" for version in ("3.11", "3.12", "3.13")]
        others = dict.fromkeys(["lint", "docs", "wheel", "e2e"]) | {"types": actions_log(TYPES, "mypy")}
        finished_run(repo, dict.fromkeys(matrix) | others)
        pull = repo.pull(files={"shop/tax.py": TAX.replace(".get(country, DEFAULT_RATE)", "[country]")})
        finished_run(pull, dict.fromkeys(matrix, actions_log(TESTS)) | others)
        pull.run("Images").job("arm64").lose_runner()
        server.settle()
        return pull.bot_comments[0].body


def highlighted(diff):
    """GitHub colours a diff after it has parsed the Markdown."""
    added = re.sub(r"(?m)^\+.*", r'<span class="added">\g<0></span>', diff)
    return re.sub(r"(?m)^-.*", r'<span class="removed">\g<0></span>', added)


async def photograph(comment, path):
    html = github_flavored_markdown_to_html(comment, options=Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_HARDBREAKS)
    html = re.sub(r'(?s)<pre lang="diff">.*?(?=</code>)', lambda diff: highlighted(diff[0]), html)
    header = "<header><b>whyred</b> <span>bot</span> commented</header>"
    async with open_page() as page:
        await page.set_content(f"<style>{STYLE}</style><article>{header}<main>{html}</main></article>")
        await page.locator("article").screenshot(path=path)


if __name__ == "__main__":
    asyncio.run(photograph(posted_comment(), sys.argv[1]))
