from django.urls import path

from combat.house_rules import views

urlpatterns = [
    path("settings/house-rules/", views.house_rules, name="house_rules"),
    path("settings/injury-chart/", views.injury_chart, name="injury_chart"),
    path("settings/injury-chart/<slug:location>/", views.injury_chart, name="injury_chart"),
]
