"""/playground on the real server: by HTTP for its guards, and in Chromium for the page."""

import asyncio
import base64
import gzip
import io
import random
import re
import zipfile

import aiohttp
import pytest
from playwright.async_api import expect

from bot.web.playground.routes import MAX_LOG_BYTES, MAX_WAITING
from tests.browser import open_page

TRACEBACK = 'starting\nTraceback (most recent call last):\n  File "shop/tax.py", line 4, in rate\nKeyError: 3\n'


@pytest.fixture
def playground(start_server):
    return start_server(WHYRED_PLAYGROUND="1", WHYRED_RULE_SECONDS="1")


async def post(server, **request):
    async with aiohttp.request("POST", f"{server.url}/playground", **request) as response:
        return response.status, await (response.json() if response.ok else response.text())


async def try_out(server, log, config=""):
    return await post(server, json={"log": base64.b64encode(log.encode()).decode(), "config": config})


async def transfer_of(page, files):
    return await page.evaluate_handle(
        """files => {
            const data = new DataTransfer();
            for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
            return data;
        }""",
        [[name, list(content)] for name, content in files.items()],
    )


async def drop(page, files):
    await page.dispatch_event("main", "drop", {"dataTransfer": await transfer_of(page, files)})


async def paste_files(page, files):
    """A page may not put a file on the clipboard, so this sends the event that the browser would."""
    await page.evaluate(
        "clipboardData => document.dispatchEvent(new ClipboardEvent('paste', {clipboardData}))",
        await transfer_of(page, files),
    )


async def paste(page, text):
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await page.evaluate("text => navigator.clipboard.writeText(text)", text)
    await page.keyboard.press("Control+V")


async def test_it_is_off_unless_the_operator_turns_it_on(server):
    assert server.get("/playground")[0] == 404
    assert (await try_out(server, TRACEBACK))[0] == 404


def test_it_is_on_in_set_up_mode(start_server):
    assert start_server(credentials=False).get("/playground")[0] == 200


async def test_it_keeps_nothing(playground):
    status, answer = await try_out(playground, TRACEBACK.replace("3", "'marmalade'"), "# marmalade")
    assert (status, "marmalade" in answer["comment"]) == (200, True)
    assert "marmalade" not in playground.output
    assert not [
        file for file in playground.directory.rglob("*") if file.is_file() and b"marmalade" in file.read_bytes()
    ]


async def test_a_bad_request_is_told_what_is_wrong(playground):
    assert await post(playground, data={"log": "x"}) == (415, "Send application/json.")
    assert (await post(playground, json=["log"]))[0] == 400
    assert await try_out(playground, "x" * (MAX_LOG_BYTES * 5 // 4)) == (413, "The log is over the limit of 16 MiB.")


async def test_a_small_file_that_unpacks_hugely_is_refused(start_server):
    # A trial has a low priority, so beside other tests it could meet the limit of time before that of size.
    playground = start_server(WHYRED_PLAYGROUND="1", WHYRED_RULE_SECONDS="240")
    packed = gzip.compress(b"all is well\n" * 1_000_000) * 25
    _, answer = await post(playground, json={"log": base64.b64encode(packed).decode()})
    assert "limit of 256 MiB" in answer["comment"]


async def test_a_crowd_is_turned_away(playground):
    answers = await asyncio.gather(*(try_out(playground, TRACEBACK) for _ in range(MAX_WAITING * 3)))
    assert {status for status, _ in answers} == {200, 429}


async def test_a_config_has_the_limits_that_it_has_in_the_app(playground):
    _, answer = await try_out(playground, TRACEBACK, "rules: &a [*a]")
    assert "aliases expanded" in answer["faults"]
    assert "KeyError" in answer["comment"]


async def test_a_slow_pattern_is_stopped_and_the_built_in_rules_still_report(playground):
    noise = "".join(f"{n * 2654435761**9:b}\n" for n in range(1, 8000)).translate({48: "a", 49: "x"})
    _, answer = await try_out(playground, noise + TRACEBACK, "rules: [{id: slow, match: '(?:.{0,30}[ab]){30}c'}]")
    assert "KeyError" in answer["comment"]
    assert "CPU" in answer["comment"]


@pytest.mark.parametrize(("scheme", "background"), [("light", "rgb(246, 247, 249)"), ("dark", "rgb(12, 15, 20)")])
async def test_it_opens_on_a_worked_example(playground, tmp_path, scheme, background):
    async with open_page(color_scheme=scheme) as page:
        await page.goto(f"{playground.url}/playground")
        await expect(page.locator("#comment h4")).to_contain_text("The billing schema is stale")
        await expect(page.locator("#matches .won mark")).to_have_text("schema billing is out of date")
        await expect(page.locator("#log-pane .marks .won")).to_have_text("9")
        await expect(page.locator("body")).to_have_css("background-color", background)
        await page.screenshot(path=tmp_path / f"playground-{scheme}.png")


async def test_a_rule_is_made_from_a_line_by_keyboard_alone(playground):
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        for key in ("Tab", "Tab", "Tab", "Enter"):  # "Clear" leaves the cursor in the log.
            await page.keyboard.press(key)
        await page.keyboard.insert_text("warming up\n2026-01-02T03:04:05.0000000Z the kettle's dry\n")
        await page.keyboard.press("Control+Enter")
        await expect(page.locator("#config")).to_have_value(re.compile("contains: 'the kettle''s dry'"))
        await page.keyboard.type("No tea")
        await expect(page.locator("#comment h4")).to_contain_text("No tea")
        await expect(page.locator("#faults li")).to_have_count(0)

        await page.keyboard.press("Tab")  # The editor is no trap.
        await expect(page.locator("#comment")).to_be_focused()


async def test_a_fault_is_marked_and_leads_to_its_line(playground):
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        await page.fill("#config", "rules:\n  - id: a\n    macth: x\n")
        await expect(page.locator("#faults")).to_have_text("Line 3: unknown key macth; did you mean match?")
        await expect(page.locator("#config-pane .marks .fault")).to_have_text("3")
        await page.get_by_role("button", name="Line 3", exact=True).click()
        await page.keyboard.type("#")
        await expect(page.locator("#config")).to_have_value("rules:\n  - id: a\n#    macth: x\n")


@pytest.mark.parametrize("content", [TRACEBACK.encode(), TRACEBACK.encode("utf-16"), gzip.compress(TRACEBACK.encode())])
async def test_a_dropped_file_is_shown_and_diagnosed(playground, content):
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        await drop(page, {"unit.log": content})
        await expect(page.locator("#comment")).to_contain_text("KeyError: 3")
        await expect(page.locator("#log")).to_have_value(TRACEBACK)
        await expect(page.locator("#log-pane .marks .won")).to_have_text("4")


async def test_a_first_paste_replaces_the_sample_and_a_huge_one_is_held_outside_the_editor(playground):
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        await expect(page.locator("#log-name")).to_contain_text("A sample")
        await page.click("#log")
        await paste(page, TRACEBACK)
        await expect(page.locator("#log")).to_have_value(TRACEBACK)
        await expect(page.locator("#log-name")).not_to_contain_text("A sample")
        await paste(page, "more\n")
        await expect(page.locator("#log")).to_have_value(TRACEBACK + "more\n")

        await paste(page, ("all is well " * 20 + "\n") * 10_000 + TRACEBACK.replace("3", "7"))
        await expect(page.locator("#held")).to_contain_text("too large to show")
        await expect(page.locator("#comment")).to_contain_text("KeyError: 7")


async def test_a_pasted_log_replaces_the_old_one_wherever_the_focus_is(playground):
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        await page.fill("#config", "# mine")
        await page.fill("#log", TRACEBACK)
        for number, place in enumerate(["#log", "#config", "#comment", "h1"], 5):
            await page.click(place)
            await paste(page, TRACEBACK.replace("3", str(number)))
            await expect(page.locator("#log")).to_have_value(TRACEBACK.replace("3", str(number)))
        await page.click("h1")
        await paste(page, "one line")
        await expect(page.locator("#log")).to_have_value("one line")
        await paste_files(page, {"unit.log": TRACEBACK.encode()})
        await expect(page.locator("#log")).to_have_value(TRACEBACK)
        await expect(page.locator("#config")).to_have_value("# mine")
        await paste_files(page, {})
        await expect(page.get_by_role("alert")).to_contain_text("holds no text")


async def test_pasted_yaml_goes_to_the_config(playground):
    whole, more, example = "# Ours\nrules:\n", "  - id: a\n    contains: tea\n", "no tea\n        at all"
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        await page.fill("#log", TRACEBACK)
        await paste(page, whole)
        await page.focus("#config")
        await paste(page, more)
        await page.keyboard.insert_text("    examples:\n      match: |\n        ")
        await paste(page, example)
        await expect(page.locator("#config")).to_have_value(re.compile(f"{whole}{more}.*{example}", re.DOTALL))
        await paste(page, whole)
        await expect(page.locator("#config")).to_have_value(whole)
        await expect(page.locator("#log")).to_have_value(TRACEBACK)


async def test_a_rule_is_made_from_the_highlighted_line_until_another_is_chosen_and_is_copied_alone(playground):
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        await paste(page, "warming up\nthe kettle could not be filled\nbye\n")
        await expect(page.locator("#log-pane .marks .won")).to_have_text("2")
        await page.click("#make-rule")
        await expect(page.locator("#config")).to_have_value(re.compile("contains: 'the kettle could not be filled'"))
        await page.click("#log", position={"x": 30, "y": 15})
        await expect(page.locator("#log-pane .marks .cursor")).to_have_text("1")
        await page.click("#make-rule")
        await expect(page.locator("#config")).to_have_value(re.compile("contains: 'warming up'"))

        await page.get_by_role("button", name="Copy").click()
        copied = await page.evaluate("navigator.clipboard.readText()")
        assert re.findall("id: (.*)", copied) == ["my-rule-2", "my-rule-1"]
        await page.keyboard.press("x")
        await expect(page.locator("#config")).to_have_value(copied)


async def test_a_rule_made_from_the_sample_takes_the_place_of_the_samples_rule(playground):
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        await page.click("#make-rule")
        await expect(page.locator("#config")).to_have_value(re.compile("contains: 'schema billing is out of date'"))
        assert re.findall("id: (.*)", await page.input_value("#config")) == ["my-rule-1"]


async def test_a_large_log_outlasts_reload_or_its_loss_is_told(playground, tmp_path):
    (tmp_path / "large.log").write_text(("all is well " * 20 + "\n") * 25_000 + TRACEBACK)
    (tmp_path / "dense.zip").write_bytes(b"PK\3\4" + random.Random(1).randbytes(3_000_000))
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        await page.set_input_files("#file", tmp_path / "large.log")
        await expect(page.locator("#comment")).to_contain_text("KeyError: 3")
        await page.reload()
        await expect(page.locator("#held")).to_contain_text("large.log")
        await expect(page.locator("#comment")).to_contain_text("KeyError: 3")

        await page.set_input_files("#file", tmp_path / "dense.zip")
        await expect(page.locator("#comment")).to_contain_text("dense.zip")
        await page.reload()
        await expect(page.get_by_role("alert")).to_contain_text("dense.zip was too large to keep")


async def test_on_a_phone_what_went_wrong_is_in_view_however_far_the_page_is_scrolled(playground):
    async with open_page(width=400, height=600) as page:
        await page.goto(f"{playground.url}/playground")
        await page.fill("#config", "rules: [")
        await page.click("#make-rule")
        await expect(page.get_by_role("alert")).to_contain_text("not valid YAML")
        await expect(page.get_by_role("status")).to_contain_text("line 1 of the config")
        await page.locator("#matches").scroll_into_view_if_needed()
        for role in ("alert", "status"):
            await expect(page.get_by_role(role)).to_be_in_viewport(ratio=1)


async def test_what_was_typed_outlasts_reload_back_and_another_config(playground, tmp_path):
    (tmp_path / "other.YAML").write_text("# other")
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        await page.fill("#config", "# mine")
        await page.fill("#log", TRACEBACK)
        await page.reload()
        await page.goto(playground.url)
        await page.go_back()
        await expect(page.locator("#config")).to_have_value("# mine")

        await page.set_input_files("#file", tmp_path / "other.YAML")
        await expect(page.locator("#config")).to_have_value("# other")
        await page.reload()
        await expect(page.locator("#config")).to_have_value("# other")
        await drop(page, {"third.yml": b"# third"})
        await expect(page.locator("#config")).to_have_value("# third")
        await page.fill("#config", "# mine too")
        await drop(page, {"fourth.yml": b"# fourth"})
        await expect(page.locator("#config")).to_have_value("# fourth")
        await page.reload()
        await expect(page.locator("#config")).to_have_value("# fourth")
        for earlier in ("# mine too", "# mine", "# fourth"):
            await page.get_by_role("button", name="Previous config").click()
            await expect(page.locator("#config")).to_have_value(earlier)
        await expect(page.locator("#log")).to_have_value(TRACEBACK)


async def test_a_zip_cannot_be_typed_away_and_no_dropped_file_goes_unmentioned(playground, tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("0_unit.txt", TRACEBACK)
    async with open_page(width=400) as page:
        await page.goto(f"{playground.url}/playground")
        await page.click("#log")
        await drop(page, {"logs.zip": packed.getvalue(), "second.log": b"boom", "whyred.yml": b"# dropped"})
        await expect(page.get_by_role("alert")).to_contain_text("Not opened: second.log")
        await expect(page.locator("#config")).to_have_value("# dropped")
        await expect(page.locator("#log")).to_be_hidden()
        await page.keyboard.press("x")
        await expect(page.locator("#comment")).to_contain_text("KeyError: 3")
        await page.screenshot(path=tmp_path / "zip.png", full_page=True)
        assert await page.evaluate("document.documentElement.scrollWidth") == 400


async def test_html_in_a_log_or_a_config_does_nothing(playground):
    markup = "<img src=x onerror=alert(1)><script>alert(2)</script><form id=planted>[x](javascript:alert(3))"
    async with open_page() as page:
        await page.goto(f"{playground.url}/playground")
        await page.fill("#log", f"boom {markup}")
        rule = f"{{id: '<form>', match: 'boom (?P<a>.*)', title: 'Boom {{a}}', advice: '{markup}'"
        await page.fill("#config", f"rules: [{rule}, examples: {{match: '{markup}'}}}}]")
        await expect(page.locator("#matches .won mark")).to_have_text(f"boom {markup}")
        await expect(page.locator("main :is(img, script, form, [href^=javascript])")).to_have_count(0)
