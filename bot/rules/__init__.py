"""Rules and the repository config: the model, loading, validation and compiling."""
