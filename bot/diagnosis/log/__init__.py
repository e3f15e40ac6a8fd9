"""Bytes as people bring them to cleaned lines, and the steps that failed."""
