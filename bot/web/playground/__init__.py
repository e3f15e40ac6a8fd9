"""/playground: a page on which anyone can try rules on a log."""
