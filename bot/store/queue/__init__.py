"""One queue interface, over SQLite or procrastinate."""
