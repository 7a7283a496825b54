"""The journal: Markdown pages and picture handouts, private until shared or shown."""
