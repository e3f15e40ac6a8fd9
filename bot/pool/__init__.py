"""Child processes for heavy work on strangers' input."""
