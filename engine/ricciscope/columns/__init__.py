"""What each output column is called and means, by topic. A table takes the topics it needs."""
