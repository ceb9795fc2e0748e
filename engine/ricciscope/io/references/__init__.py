"""What is known of genes: lists, sets, drugs and dependencies."""
