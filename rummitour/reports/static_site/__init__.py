"""Results as plain files, for a club that has no server."""
