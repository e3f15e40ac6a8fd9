import json

import pytest
import yaml
from jsonschema import Draft202012Validator

from bot.rules.packs import pack_files
from bot.rules.schema import json_schema
from bot.shipped import CONFIG

SCHEMA = json.loads((CONFIG / "whyred.schema.json").read_text(encoding="utf-8"))


def accepts(text):
    as_an_editor_reads_it = json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader), default=str))
    return Draft202012Validator(SCHEMA).is_valid(as_an_editor_reads_it)


def test_the_shipped_schema_is_current():
    Draft202012Validator.check_schema(SCHEMA)
    assert json_schema() == SCHEMA, "run: python -m bot.rules.schema > config/whyred.schema.json"


def test_it_accepts_the_example_and_the_packs():
    assert [file.name for file in (CONFIG / "example.yml", *pack_files()) if not accepts(file.read_bytes())] == []


@pytest.mark.parametrize("text", ["", "rules:", "disable: docker", "skip: {branches: [3.10]}", "x-anchors: {a: 1}"])
def test_it_accepts_the_short_forms_that_loading_does(text):
    assert accepts(text)


@pytest.mark.parametrize(
    "text", ["rule: []", "rules: [{id: a}]", "rules: [{id: a, match: b, role: c}]", "retry: {max_attempt: 99}"]
)
def test_it_refuses_a_fault(text):
    assert not accepts(text)
