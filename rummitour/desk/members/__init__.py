"""The member list."""
