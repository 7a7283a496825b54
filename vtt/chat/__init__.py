"""Talk and dice at the table, and reading the log afterwards."""
