"""Log bytes and rules in, redacted causes out. No network, no database."""
