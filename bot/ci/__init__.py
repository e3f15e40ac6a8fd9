"""Checks and their logs, with one provider for each CI."""
