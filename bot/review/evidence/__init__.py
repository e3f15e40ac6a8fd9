"""Fetches what the judge needs from outside the subject's own logs. It gives facts, never a verdict."""
