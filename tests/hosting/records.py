"""Functions for `Server.run`, which put things in a server's database and read them back."""

from django.contrib.auth import authenticate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from vtt.accounts.models import User


def add_account(name):
    User.objects.create_user(name, "the first password")


def account_names():
    return sorted(User.objects.accounts().values_list("username", flat=True))


def signs_in(name, password):
    return authenticate(username=name, password=password) is not None


def record_later_migration():
    MigrationRecorder(connection).record_applied("accounts", "9999_from_the_future")
