import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Log",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("sequence", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=24)),
                ("kind", models.CharField(max_length=32)),
                ("data", models.JSONField()),
                ("readers", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("position", models.BigIntegerField()),
                ("changed", models.BigIntegerField()),
                ("changed_for_players", models.BigIntegerField(default=0)),
                ("text", models.TextField(blank=True)),
                ("gm_text", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "indexes": [
                    models.Index(fields=["campaign", "position"], name="entries_in_order"),
                    models.Index(fields=["campaign", "changed"], name="entries_by_change"),
                    models.Index(
                        fields=["campaign", "changed_for_players"], name="entries_by_open_change"
                    ),
                    models.Index(fields=["campaign", "kind", "position"], name="entries_by_kind"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "code"), name="one_entry_a_code")
                ],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.BigIntegerField()),
                ("key", models.CharField(max_length=64)),
                ("kind", models.CharField(max_length=32)),
                ("version", models.PositiveSmallIntegerField(default=1)),
                ("data", models.JSONField(default=dict)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="campaigns.seat",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("campaign", "sequence"), name="one_event_a_number"
                    ),
                    models.UniqueConstraint(fields=("seat", "key"), name="one_event_a_key"),
                ],
            },
        ),
    ]
