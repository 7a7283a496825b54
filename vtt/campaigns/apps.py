from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "vtt.campaigns"

    def ready(self) -> None:
        from vtt.campaigns import receivers  # noqa: F401
        from vtt.campaigns.navigation import nav, settings_tabs

        nav.add("campaigns:settings", "Settings", "settings", order=90, gm_only=True)
        settings_tabs.add("campaigns:settings", "General", "sliders-horizontal", 10, gm_only=True)
        settings_tabs.add("campaigns:seats", "Seats", "users", 20, gm_only=True)
