"""Reading the log away from the table: search, downloads and the "last time" page."""
