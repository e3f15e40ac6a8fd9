import json
import re

from bot.github.manifest import Manifest
from bot.settings import Settings
from tests.server import CHECKOUT


def test_app_json_and_the_unit_set_only_real_settings():
    known = {field.validation_alias or f"WHYRED_{name.upper()}" for name, field in Settings.model_fields.items()}
    in_app_json = json.loads((CHECKOUT / "app.json").read_text())["env"]
    in_unit = re.findall(r"^Environment=(\w+)=", (CHECKOUT / "deploy/whyred.service").read_text(), re.MULTILINE)
    assert {"GITHUB_APP_ID", "HOST"} <= {*in_app_json, *in_unit} <= known


def test_a_server_deployed_with_app_jsons_defaults_starts_in_set_up_mode(start_server):
    variables = json.loads((CHECKOUT / "app.json").read_text())["env"]
    defaults = {name: about.get("value", "") for name, about in variables.items() if name != "GITHUB_API_URL"}
    assert "/setup?token=" in start_server(credentials=False, **defaults).output


def test_herokus_success_link_says_how_to_go_on(start_server):
    success_url = json.loads((CHECKOUT / "app.json").read_text())["success_url"]
    status, text = start_server(credentials=False).get(success_url)
    assert (status, "heroku logs" in text) == (200, True)


def test_the_docs_give_a_reason_for_exactly_the_permissions_of_app_yml():
    rows = re.findall(r"^\| `(\w+): (read|write)` \|", (CHECKOUT / "docs/security.md").read_text(), re.MULTILINE)
    assert dict(rows) == Manifest.shipped().default_permissions
