"""Knockouts and dampening."""
