"""One review from inside a GitHub workflow, with no server and no database."""
