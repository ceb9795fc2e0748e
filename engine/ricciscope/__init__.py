"""Robust and fragile links in gene networks, by Ollivier-Ricci curvature."""
