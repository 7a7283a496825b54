from django.urls import include, path

from vtt.journal.views import editing, reading, sharing

page_patterns = [
    path("", reading.read, name="page"),
    path("glance/", reading.glance, name="glance"),
    path("picture/", reading.picture, name="picture"),
    path("thumbnail/", reading.picture, {"small": True}, name="thumbnail"),
    path("edit/", editing.edit, name="edit"),
    path("upload/", editing.save, name="save"),
    path("history/", editing.history, name="history"),
    path("history/<int:version>/", editing.edit, name="revert"),
    path("share/", sharing.share, name="share"),
    path("show/", sharing.show, name="show"),
]

app_name = "journal"
urlpatterns = [
    path("journal/", reading.journal, name="contents"),
    path("journal/pick/", reading.pick, name="pick"),
    path("journal/new/", editing.new, name="new"),
    path("journal/new/upload/", editing.save, name="create"),
    path("journal/preview/", editing.preview, name="preview"),
    path("journal/<slug:page>/", include(page_patterns)),
]
