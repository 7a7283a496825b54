"""Daphne's runserver, which has sockets. Listing its app would load Twisted for every command."""

from daphne.management.commands.runserver import Command

__all__ = ["Command"]
