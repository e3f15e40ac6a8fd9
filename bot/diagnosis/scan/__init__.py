"""Lines to marks, and marks to errors and failed tests."""
