from django.urls import path

from vtt.archive.rosters import views

urlpatterns = [
    path("roster/import/", views.roster, name="roster"),
    path("roster/template.csv", views.roster_template, name="roster_template"),
]
