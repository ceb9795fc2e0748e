"""Each result of a study as the table that pages, commands, exports and the report all show."""
