"""Read files into engine values, and write engine values as files. Nothing here uses Django."""
