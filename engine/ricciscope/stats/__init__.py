"""Two groups compared, and how sure each finding is."""
