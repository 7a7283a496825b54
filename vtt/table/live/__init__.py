"""From a commit to every screen: consumer → hub → room → feeds → watchers."""
