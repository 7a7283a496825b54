from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "vtt.archive"

    def ready(self) -> None:
        from vtt.campaigns.navigation import settings_tabs

        settings_tabs.add("archive:data", "Data", "database", 50, gm_only=True)
