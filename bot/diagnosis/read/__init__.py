"""Turns a saved file into a log's text: archives, encodings and line ends."""
