"""The RicciScope dashboard and command line."""
