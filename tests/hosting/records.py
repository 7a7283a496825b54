"""Functions for `Server.run`, which put things in a server's database and read them back."""

from django.contrib.auth import authenticate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tests.harness.server import session_cookie
from vtt.accounts.models import User
from vtt.campaigns.models import Campaign, Role, Seat, System


def add_account(name):
    User.objects.create_user(name, "the first password")


def account_names():
    return sorted(User.objects.accounts().values_list("username", flat=True))


def signs_in(name, password):
    return authenticate(username=name, password=password) is not None


def record_later_migration():
    MigrationRecorder(connection).record_applied("accounts", "9999_from_the_future")


def add_table():
    """A campaign's socket path, and the session of its GM."""
    campaign = Campaign.objects.create(name="The Salt Road", system=System.VITALITY)
    user = User.objects.create_user("keeper")
    Seat.objects.create(campaign=campaign, user=user, name="Keeper", role=Role.GM)
    return f"/c/{campaign.code}/socket", session_cookie(user)
