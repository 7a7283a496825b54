"""Characters from a spreadsheet. Only `importing` and `views` need Django."""
