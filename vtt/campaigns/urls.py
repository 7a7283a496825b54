from django.urls import path

from vtt.campaigns import icons

app_name = "campaigns"
urlpatterns = [
    path("icons/<slug:version>.svg", icons.serve_sprite, name="icons"),
]
