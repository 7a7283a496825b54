from django.urls import path

from combat.history import views

urlpatterns = [
    path("fights/", views.fights, name="fights"),
    path("fights/scenario.json", views.running_scenario, name="running_scenario"),
    path("fights/<slug:fight>/", views.recap, name="recap"),
    path("fights/<slug:fight>/scenario.json", views.scenario, name="scenario"),
]
