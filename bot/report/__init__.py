"""Causes to verdicts, and both to Markdown, terminal text and JSON. Pure: no network and no database."""
