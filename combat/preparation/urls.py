from django.urls import path

from combat.preparation.views import adding, encounters, forecasts

urlpatterns = [
    path("add/", adding.add, name="add"),
    path("encounters/", encounters.encounters, name="encounters"),
    path("encounters/forecast/", forecasts.of_the_table, name="table_forecast"),
    path("encounters/<slug:encounter>/", encounters.edit, name="encounter"),
    path("encounters/<slug:encounter>/start/", encounters.start, name="start_encounter"),
    path("encounters/<slug:encounter>/delete/", encounters.delete, name="delete_encounter"),
    path("encounters/<slug:encounter>/forecast/", forecasts.of_encounter, name="forecast"),
]
