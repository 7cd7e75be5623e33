"""Every write to seasons, and the merging and anonymising of members."""
