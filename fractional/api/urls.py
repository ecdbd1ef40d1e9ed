from django.urls import path

from fractional.api import views

app_name = "fractional_api"

urlpatterns = [
    path("assets/", views.AssetsView.as_view(), name="assets"),
    path("assets/summaries/", views.SummariseView.as_view(), name="summarise"),
    path("assets/<str:asset_id>/", views.AssetView.as_view(), name="asset"),
    path(
        "assets/<str:asset_id>/summaries/<str:summary_type>/",
        views.SummaryView.as_view(),
        name="summary",
    ),
]
