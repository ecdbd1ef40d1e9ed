from django.urls import path

from fractional.views import assets, holdings

app_name = "fractional"

urlpatterns = [
    path("", assets.assets, name="assets"),
    path("holdings/", holdings.holdings, name="holdings"),
    path("holdings/remove/", holdings.remove, name="holding_remove"),
    path("assets/<slug:slug>/", assets.asset, name="asset"),
    path("assets/<slug:slug>/sources/<str:edition>/<str:path>/", assets.source, name="source"),
    path("assets/<slug:slug>/documents/<int:document_id>/", assets.document, name="document"),
]
