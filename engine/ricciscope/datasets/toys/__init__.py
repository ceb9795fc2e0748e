"""Small simulated examples that show what curvature measures. None needs a study or a download."""
