"""Knockouts and dampening: one at a time, screened, explained, and two at once."""
