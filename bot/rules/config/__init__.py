"""A repository's config: its model, and how its YAML is read and checked."""
