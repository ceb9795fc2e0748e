"""The web server: who may use it, and what it answers."""
