"""From an address to what it shows: parameters, views, fragments, and waiting for jobs."""
