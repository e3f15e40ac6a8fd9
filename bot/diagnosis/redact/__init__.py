"""The ways to know a secret, one in each module. `redaction` applies them all.

Each sees a line with one character for each byte, so that its positions agree with RE2's.
"""

Span = tuple[int, int]
