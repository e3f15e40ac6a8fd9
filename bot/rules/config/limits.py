"""Limits on a repository's config. They lie far above real use, and keep one repository from slowing the others."""

MAX_FILE_BYTES = 512 * 1024
MAX_EXPANDED_BYTES = 4 * MAX_FILE_BYTES
"""The file's size with each YAML alias replaced by what it stands for."""
MAX_DEPTH = 20

MAX_RULES = 500
MAX_PATTERNS = 2_000
MAX_PATTERN_CHARACTERS = 2_000
MAX_INSTRUCTIONS = 350_000
"""The size of all patterns together once RE2 has compiled them, which is what costs time and memory."""

NAME_KEYS = ("jobs", "tests", "branches", "labels", "authors")
MAX_NAMES = 1_000
"""In one list. The server itself matches some of them, with no CPU budget."""
MAX_HEADLINES = 20
MAX_PLACEHOLDERS = 20
"""In one text. Each can grow to a whole quote from the log."""

MAX_EXAMPLE_SECONDS = 10
MAX_FAULTS = 30

# By key. Prose is bounded because it must fit in a comment.
MAX_CHARACTERS = {"id": 100, "category": 40, "title": 300, "advice": 4_000, "footer": 4_000}
MAX_CHARACTERS |= {"reproduce": 1_000, "test_command": 1_000}
MAX_CHARACTERS |= {"headlines": MAX_CHARACTERS["title"], **dict.fromkeys(NAME_KEYS, 1_000)}
RANGES = {"within": (1, 1_000), "before": (0, 100), "open_causes": (0, 100), "max_attempt": (1, 10)}
