"""A new CI is one class, and one line that registers it."""

from bot.ci.provider import Provider
from bot.ci.providers import KNOWN, Providers
from bot.ci.subject import Subject
from bot.ci_settings import CiSettings
from bot.github.client import Client
from bot.github.download import Download
from bot.pool.pool import open_pool
from bot.review.build_report import ReportBuilder
from bot.review.context import Context
from bot.verdicts.model import Kind
from tests.diagnosis.jobs import traceback


class Toy(Provider):
    name = "toy"

    def claims(self, posted, repository):
        return (posted.build_url or "").startswith("https://toy.example/")

    async def read(self, fetch):
        async def download(file, *, limit, progress):
            file.write(traceback(f"KeyError: '{fetch.check.build_url.rpartition('/')[2]}'").encode())
            return Download(cut=False)

        return {fetch.check.name: await fetch.download(download)}


async def test_its_logs_are_read_and_weighed_with_no_database_and_no_write(github, session):
    staged = github.repository("acme/app")
    staged.status("toy", "failure", target_url="https://toy.example/NL")
    pull = staged.pull()
    pull.status("toy", "failure", target_url="https://toy.example/NL")
    repo = Client.with_token(session, github.token, api_url=github.api_url).repo("acme/app")

    async with open_pool() as pool:
        context = Context(pool=pool, providers=Providers(session, CiSettings(), (*KNOWN, Toy)), settings=CiSettings())
        subject = Subject.of_pull(await repo.pull(pull.number))
        [finding] = (await ReportBuilder(context=context, repo=repo, subject=subject).build()).report.findings

    assert (finding.cause.message, finding.verdict.kind) == ("KeyError: 'NL'", Kind.ON_BASE)
    assert {call.method for call in github.calls} == {"GET"}
