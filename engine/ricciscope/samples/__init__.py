"""Distances between samples, and their clusters."""
