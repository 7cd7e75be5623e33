"""The management commands, and the sample club that `serve --demo` shows."""
