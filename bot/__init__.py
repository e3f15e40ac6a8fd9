"""whyred tells a pull request's author why CI is red."""
