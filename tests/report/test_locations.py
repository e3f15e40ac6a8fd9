import io
import json
from pathlib import Path

from bot.diagnosis.request import Request
from bot.report.explain import as_json, explain_logs
from bot.rules.policy import Policy

MONOREPO = Path(__file__).parents[1] / "pairs" / "monorepo"


def first_cause(text):
    (log,) = explain_logs("job.log", io.BytesIO(text.encode()), Policy(), Request())
    return log.diagnosis.causes[0]


def locations_of(*places):
    lines = [f'{place}: error: Name "total" is not defined  [name-defined]\n' for place in places]
    (log,) = explain_logs("mypy.log", io.BytesIO("".join(lines).encode()), Policy(), Request())
    return [cause["locations"] for cause in json.loads(as_json(log))["causes"]]


def test_a_cause_with_many_errors_lists_its_places():
    assert locations_of("shop/cart.py:3", "shop/cart.py:9") == [
        [{"location": "shop/cart.py:3", "count": 1}, {"location": "shop/cart.py:9", "count": 1}]
    ]


def test_a_single_error_has_no_list():
    assert locations_of("shop/cart.py:3") == [[]]


def test_same_named_files_of_two_packages_are_told_apart():
    api, web = (first_cause((MONOREPO / name).read_text()) for name in ("api.base.log", "other-package.log"))
    assert (str(api.location), str(web.location)) == ("packages/api/src/index.ts:1", "packages/web/src/index.ts:1")
    assert api.fingerprint != web.fingerprint


def test_a_label_that_is_never_announced_is_no_folder():
    cause = first_cause("yarn build: src/index.ts(1,14): error TS2304: Cannot find name 'total'.\n" * 3)
    assert str(cause.location) == "src/index.ts:1"


def test_an_error_in_an_images_build_is_at_its_instruction():
    cause = first_cause("#6 0.210 /bin/sh: 1: mkae: not found\n------\nweb/Dockerfile:4\n--------------------\n")
    assert str(cause.location) == "web/Dockerfile:4"
