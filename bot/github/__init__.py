"""Everything that speaks to GitHub. `App` leads to a `Client` for each installation, and that to a `Repo`."""
