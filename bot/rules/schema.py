"""The config's JSON Schema, for editors. Refresh it with `python -m bot.rules.schema > config/whyred.schema.json`."""

import json
from typing import Any

from pydantic import TypeAdapter

from bot.rules.config import limits
from bot.rules.config.model import Config
from bot.rules.config.yaml_values import SPARE_KEY
from bot.rules.rule import CATEGORIES

Schema = dict[str, Any]

_ANNOTATIONS = ("title", "description", "default")
_SCALAR = ["string", "number", "boolean"]


def json_schema() -> Schema:
    """What pydantic derives from the dataclasses, loosened to accept what `bot.rules.config.yaml_values` does."""
    schema = TypeAdapter(Config).json_schema()
    definitions = schema["$defs"]
    for key, value in definitions["Override"]["properties"].items():
        value["description"] = definitions["Rule"]["properties"][key]["description"]
    for record in (schema, *definitions.values()):
        record.pop("title")
        if "properties" in record:
            record["properties"] = {key: _property(key, value) for key, value in record["properties"].items()}
    definitions["Rule"]["anyOf"] = [{"required": ["match"]}, {"required": ["contains"]}]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "whyred's repository config",
        **schema,
        "description": "The file .github/whyred.yml, or one of the built-in rule packs.",
        "type": ["object", "null"],
        "patternProperties": {SPARE_KEY: {}},
    }


def _property(key: str, derived: Schema) -> Schema:
    value = {word: item for word, item in derived.get("anyOf", [derived])[0].items() if word not in _ANNOTATIONS}
    forms = [value]
    if value.get("type") == "array":
        forms.append(_loosen(key, value["items"]))
    _loosen(key, value)
    default = derived.get("default")
    return {
        **({"description": derived["description"]} if "description" in derived else {}),
        **({"default": default} if isinstance(default, str | int) else {}),
        "anyOf": [*forms, {"type": "null"}],
    }


def _loosen(key: str, value: Schema) -> Schema:
    if value.get("type") == "string" and "format" not in value:
        value["type"] = _SCALAR
    if key in limits.RANGES:
        value["minimum"], value["maximum"] = limits.RANGES[key]
    if key in limits.NAME_KEYS and value["type"] == "array":
        value["maxItems"] = limits.MAX_NAMES
    elif key in limits.MAX_CHARACTERS:
        value["maxLength"] = limits.MAX_CHARACTERS[key]
    if key in ("category", "categories") and value["type"] == _SCALAR:
        value["examples"] = list(CATEGORIES)
    return value


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=2))
