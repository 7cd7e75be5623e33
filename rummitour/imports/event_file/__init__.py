"""One JSON file that carries a whole event to another installation: docs/event-file.md."""
