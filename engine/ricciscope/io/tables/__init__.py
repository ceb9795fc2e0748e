"""Text, Excel and R files as tables, whatever they hold."""
