"""The pages on which players report results from their phones."""
