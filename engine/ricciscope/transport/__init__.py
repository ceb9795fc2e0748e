"""Exact W1 on arrays. Nothing here knows of genes."""
