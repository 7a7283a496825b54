"""The table's fight commands. Each checks who may do what, then makes one `Move`."""
