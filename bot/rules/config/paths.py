"""Where a repository keeps its config. It stands apart, so that looking for one does not load the config's format."""

CONFIG_PATHS = (".github/whyred.yml", ".github/whyred.yaml")
