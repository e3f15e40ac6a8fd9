"""Answers a person at a terminal, or a coding agent, who has only a token. Nothing is posted."""
