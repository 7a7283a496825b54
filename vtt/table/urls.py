from django.urls import path

from vtt.table import views

app_name = "table"
urlpatterns = [
    path("", views.table, name="table"),
    path("cards/before/<slug:entry>/", views.earlier_cards, name="earlier"),
    path("seated/", views.seated, name="seated"),
]
