"""What the CIs that are read through their own API have in common."""
