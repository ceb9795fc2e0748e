"""Interaction files as networks."""
