"""The studies that come with RicciScope: published, from the catalogue, and simulated."""
