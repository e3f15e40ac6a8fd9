"""The winners, grouped and described as redacted causes."""
