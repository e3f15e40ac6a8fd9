"""A report as plain text, for a terminal or a coding agent."""
