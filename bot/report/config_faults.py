"""Everything that a config's author is told, which is more than the App needs in order to run it."""

from collections.abc import Iterator

from bot.diagnosis.examples import rule_matches
from bot.rules.faults import Fault, quoted
from bot.rules.loading import Loaded


def faults_for_author(loaded: Loaded, *, examples_required: bool = False) -> list[Fault]:
    """The faults, the warnings, and the examples that do not hold, by line."""
    return sorted([*loaded.faults, *loaded.warnings, *_example_faults(loaded, examples_required)])


def _example_faults(loaded: Loaded, required: bool) -> Iterator[Fault]:
    for place, rule in loaded.sound_rules.items():
        if required and not rule.examples.match:
            yield Fault(loaded.lines[place], f"{quoted(rule.id)} needs an example under `examples.match`")
        for key, verdict in (("match", "does not match its example"), ("no_match", "matches its `no_match` example")):
            for index, text in enumerate(getattr(rule.examples, key)):
                if rule_matches(rule, text) != (key == "match"):
                    line = loaded.lines[*place, "examples", key, index]
                    yield Fault(line, f"{quoted(rule.id)} {verdict} {quoted(text)}")
