"""What tools call things, by the packs' rules with the role `term`."""

import functools
import re

from bot.rules.patterns import source_of
from bot.rules.rule import Role, Rule
from bot.rules.ruleset import builtin_of


class Term:
    """The rules of one `name`. They are built in, so they can go to `re`, which is faster on one short text."""

    def __init__(self, name: str) -> None:
        self._name = name

    def search(self, text: str) -> re.Match[str] | None:
        for rule in self.rules:
            found = re.search(source_of(rule), text)
            if found and not any(re.search(exception, text) for exception in rule.unless):
                return found
        return None

    def without(self, text: str) -> str:
        """The text less all that the rules find, which is what lies between their `before` and `after`."""
        while found := self.search(text):
            text = found["before"] + found["after"]
        return text

    @functools.cached_property
    def rules(self) -> list[Rule]:
        return [rule for rule in builtin_of(Role.TERM) if rule.name == self._name]


ABOUT_THE_PULL = Term("about-the-pull")
AFTER_MESSAGE = Term("after-message")
ALIAS = Term("alias")
AFTER_STEP = Term("after-step")
CARET = Term("caret")
CHECKED_OUT_MERGE = Term("checked-out-merge")
CANNOT_FAIL = Term("cannot-fail")
CLEAN_UP_NAME = Term("clean-up-name")
COMPARED_VALUE = Term("compared-value")
DEPLOY_NAME = Term("deploy-name")
DIFFERENCE = Term("difference")
CONFIGURED_ROOT = Term("configured-root")
ENTERS_FOLDERS = Term("enters-folders")
DOC_TEST = Term("doc-test")
ERROR_RECORD = Term("error-record")
FETCHED_MERGE = Term("fetched-merge")
GARBLED_SYMBOL = Term("garbled-symbol")
GATE_ACTION = Term("gate-action")
LAUNCHER = Term("launcher")
LEFT_OUT = Term("left-out")
MANIFEST = Term("manifest")
MARGIN = Term("margin")
OWN_VERSION = Term("own-version")
PASSED = Term("passed")
PIN_FILE = Term("pin-file")
PLACE = Term("place")
NEEDS_BUILD = Term("needs-build")
NEEDS_CI = Term("needs-ci")
NEEDS_FILE = Term("needs-file")
NEEDS_OPTIONS = Term("needs-options")
PORTABLE = Term("portable")
PROJECT_FRAME = Term("project-frame")
REFUSED_OPTION = Term("refused-option")
SELECTION = Term("selection")
SETS_UP = Term("sets-up")
SIGN_OFF = Term("sign-off")
STOP_OPTION = Term("stop-option")
TEST_FILE = Term("test-file")
UNFINISHED = Term("unfinished")
WORKSPACE = Term("workspace")
WRONG_CALL = Term("wrong-call")
