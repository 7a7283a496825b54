"""What makes an imported row sound, beyond fitting its columns. Any exception refuses it."""
