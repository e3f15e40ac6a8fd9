import io
import json

from bot.diagnosis.request import Request
from bot.report.explain import as_json, explain_logs
from bot.rules.policy import Policy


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
