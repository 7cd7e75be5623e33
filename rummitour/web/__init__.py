"""What every screen shares: access, headers, error pages, forms and template tags."""
