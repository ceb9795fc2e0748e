"""From expression to a weighted network, and its curvature."""
