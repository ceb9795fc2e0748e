"""The study file, its folder, and all that makes or changes a study."""
