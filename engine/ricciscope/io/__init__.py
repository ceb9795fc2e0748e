"""Readers, writers and the download catalogue."""
