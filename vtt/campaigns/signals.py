"""How the apps above hear about campaigns. Both are sent inside the change's transaction."""

from django.dispatch import Signal

# Arguments: campaign, seat (its GM's), demo (whether to add the ready-made party and enemies).
campaign_created = Signal()

# Argument: campaign_id. Its settings or seats changed, a member signed out, or it was deleted.
campaign_changed = Signal()
