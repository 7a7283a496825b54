"""Running Riposte on a real machine: addresses, limits, logs, backups."""
