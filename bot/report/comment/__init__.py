"""The pull request's comment, in Markdown."""
