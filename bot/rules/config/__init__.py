"""A repository's config: its model, and how its YAML is read and checked."""

# Here, so that looking for a config does not load its format.
CONFIG_PATHS = (".github/whyred.yml", ".github/whyred.yaml")
