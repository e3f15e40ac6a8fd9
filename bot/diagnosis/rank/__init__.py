"""Which of the errors made the step fail."""
