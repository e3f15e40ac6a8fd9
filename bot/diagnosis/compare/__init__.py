"""What is kept of a log in order to compare it with another."""
