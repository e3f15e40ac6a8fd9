"""What to write instead, when RE2 refuses a pattern that another engine would take."""

import re

from bot.rules.config.errors import quoted

_LITERAL = "to mean it literally, put a backslash before it, or use `contains`"
# RE2's complaint, which ends with the part that it refused, and the remedy.
_REMEDIES = (
    (r": \(\?=", "RE2 has no lookahead; match that text too, or use `followed_by` if it is on a later line"),
    (r": \(\?!", "RE2 has no negative lookahead; put what must not match in the rule's `unless`"),
    (r": \(\?<=", "RE2 has no lookbehind; match that text too, and capture the part you want with `(?P<name>...)`"),
    (r": \(\?<!", "RE2 has no negative lookbehind; put what must not match in the rule's `unless`"),
    (r": (\\[1-9kg]|\(\?P(=|$))", "RE2 has no backreference; write the group's pattern again in its place"),
    (r": \(\?>", "RE2 has no atomic group, and needs none as it never backtracks; use `(?:...)`"),
    (
        r"^bad repetition operator: .*\+$",
        "RE2 has no possessive repeat, and needs none; drop the last `+`, or escape it",
    ),
    (r": \(\?[a-z]*[x#]", "RE2 has no verbose mode or comments; put the comment in the YAML"),
    (r": \\Z$", r"RE2 has no `\Z`; use `$`"),
    (r": \\h$", r"RE2 has no `\h`; use `[ \t]`"),
    (r": \\u$", r"RE2 has no `\u`; write the character itself, or as in `\x{2713}`"),
    (r": \\e$", "colour codes are removed before rules see a line; leave them out"),
    (r"^invalid escape sequence", r"RE2 does not know this escape; a backslash itself is written `\\`"),
    (r"^invalid repetition size", "RE2 counts repeats up to 1,000, nested ones multiplied; use `+` or `*`"),
    (r"^no argument for repetition operator: \*", "this is a regular expression, where any text is `.*`, not `*`"),
    (r"^(no argument for|bad) repetition", f"a repeat has nothing to repeat; {_LITERAL}"),
    (r"^(missing|unexpected) [])]", f"a bracket has no partner; {_LITERAL}"),
)


def explain_refusal(complaint: str) -> str:
    remedy = next((remedy for shape, remedy in _REMEDIES if re.search(shape, complaint)), "RE2 refuses this pattern")
    return f"{remedy} ({quoted(complaint)})"
