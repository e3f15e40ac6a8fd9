"""Finds secrets and masks them. `randomness` judges a value alone, and `names` and `places` lower its bar.

Each sees a line with one character for each byte, so that its positions agree with RE2's.
"""

Span = tuple[int, int]
