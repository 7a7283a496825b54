from django.urls import include, path

app_name = "archive"
urlpatterns = [
    path("", include("vtt.archive.rosters.urls")),
]
