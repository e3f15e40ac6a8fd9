"""Sets a log's paths beside the repository's list of files."""
