from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView, TemplateView
from django.views.i18n import set_language

from broker.accounts.views.privacy import sign_out

admin.site.site_header = admin.site.site_title = "PropPie desk"

handler500 = "proppie.unavailable.server_error"

urlpatterns = [
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}favicon.svg")),
    path("language/", set_language, name="set_language"),
    path("admin/", admin.site.urls),
    path("documents/", include("documents.urls")),
    path("analytix/console/", include("analytix.console.urls")),
    path("api/v1/", include("analytix.api.urls")),
    path("api/v1/", include("fractional.api.urls")),
    # Last under api/, since it answers every path that is left.
    path("api/", include("proppie.api.urls")),
    path("fractional/", include("fractional.urls")),
    path("analytix/", include("analytix.urls")),
    path("accounts/logout/", sign_out),
    path("accounts/", include("allauth.account.urls")),
    path("", include("broker.whatsapp.urls")),
    path("", include("broker.accounts.urls")),
    path("", include("broker.paper_urls")),
    path("", include("broker.urls")),
]
