"""Studies, and cached analyses of them."""
