"""The database: its tables, their migrations, and the work queue."""
