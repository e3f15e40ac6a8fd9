"""/setup: registers the GitHub App for a server that has none."""
