"""Titles and advice: the rule author's Markdown, with holes that a log fills."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

PLACEHOLDER = re.compile(r"(?<!\$)\{([A-Za-z_][A-Za-z0-9_]*)\}")


@dataclass(frozen=True, slots=True)
class Phrase:
    """Keeps trusted `template` apart from a stranger's `values`, so that each output can make the values inert."""

    template: str
    values: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, template: str | None, known: Mapping[str, str]) -> "Phrase | None":
        """None where a capture caught nothing, since the sentence would have a hole."""
        names = PLACEHOLDER.findall(template or "")
        if template is None or not all(name in known for name in names):
            return None
        return cls(template.strip(), {name: known[name] for name in names})

    def fill(self, quote: Callable[[str], str] = str) -> str:
        return PLACEHOLDER.sub(
            lambda hole: quote(self.values[hole[1]]) if hole[1] in self.values else hole[0], self.template
        )

    def __str__(self) -> str:
        return self.fill()
