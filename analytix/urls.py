from django.urls import path
from django.views.generic import RedirectView

from analytix.dashboard.views import board, narratives, rows

app_name = "analytix"

urlpatterns = [
    path("", board.dashboard, name="dashboard"),
    path("widgets/<slug:name>/", board.widget, name="widget"),
    path("widgets/<slug:name>/card/", board.card, name="card"),
    path("widgets/<slug:name>/figures.csv", rows.widget_csv, name="widget_csv"),
    path("widgets/<slug:name>/rows/", rows.rows, name="rows"),
    path("widgets/<slug:name>/rows.csv", rows.rows_csv, name="rows_csv"),
    path("widgets/<slug:name>/rows/<int:pk>/", rows.record, name="record"),
    path("narratives/", RedirectView.as_view(pattern_name="analytix:delay"), name="narratives"),
    path("narratives/delay/", narratives.delay, name="delay"),
    path("narratives/counterfactual/", narratives.counterfactual, name="counterfactual"),
    path("narratives/<uuid:id>/sources/<path>/", narratives.source, name="narrative_source"),
]
