"""How the apps above hear about users. Both are sent inside the change's transaction."""

from django.dispatch import Signal

# Arguments: guest, account. A guest's browser signed in or up, so what it held should follow.
guest_became = Signal()

# Argument: user. They signed out or changed their password, so some of their sessions are void.
sessions_ended = Signal()
