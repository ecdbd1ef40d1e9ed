from django.urls import path

from analytix.api.views import (
    calculations,
    narratives,
    places,
    register,
    resolutions,
    simulations,
    transactions,
    usage,
    widgets,
)

app_name = "api"
urlpatterns = [
    path("widgets/", widgets.WidgetsView.as_view(), name="widgets"),
    path("widgets/<str:widget_type>/", widgets.WidgetView.as_view(), name="widget"),
    path("widgets/<str:widget_type>/rows/", widgets.WidgetRowsView.as_view(), name="widget-rows"),
    path("narratives/delay/", narratives.DelayView.as_view(), name="delay"),
    path(
        "narratives/counterfactual/", narratives.CounterfactualView.as_view(), name="counterfactual"
    ),
    path("narratives/<uuid:narrative_id>/", narratives.NarrativeView.as_view(), name="narrative"),
    path("projects/", register.ProjectsView.as_view(), name="projects"),
    path("projects/<str:id>/", register.ProjectView.as_view(), name="project"),
    path("developers/", register.DevelopersView.as_view(), name="developers"),
    path("developers/<str:id>/", register.DeveloperView.as_view(), name="developer"),
    path("micromarkets/", places.MicromarketsView.as_view(), name="micromarkets"),
    path("micromarkets/<str:id>/", places.MicromarketView.as_view(), name="micromarket"),
    path("transactions/", transactions.TransactionsView.as_view(), name="transactions"),
    path("grs/", resolutions.ResolutionsView.as_view(), name="grs"),
    path("grs/<str:id>/", resolutions.ResolutionView.as_view(), name="gr"),
    path("scores/", calculations.PersonaScoresView.as_view(), name="persona-scores"),
    path("scores/<str:id>/", calculations.ScoresView.as_view(), name="scores"),
    path("costs/", calculations.CostsView.as_view(), name="costs"),
    path("simulations/", simulations.SimulationsView.as_view(), name="simulations"),
    path("simulations/<uuid:job_id>/", simulations.JobView.as_view(), name="job"),
    path("usage/", usage.UsageView.as_view(), name="usage"),
]
