"""The API. Analytix owns the keys, and naming its classes here lets Fractional use them too."""

from proppie.settings.core import env

# What a new organisation gets. Staff change an organisation's own limits in the admin.
API_CALLS_A_MINUTE = env.int("PROPPIE_API_RATE", default=600)
API_CALLS_A_MONTH = env.int("PROPPIE_API_QUOTA", default=100_000)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["analytix.api.access.KeyAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["analytix.api.access.HasScope"],
    "DEFAULT_THROTTLE_CLASSES": ["analytix.api.access.Allowance"],
    "DEFAULT_PARSER_CLASSES": ["proppie.api.reading.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "proppie.api.openapi.OperationSchema",
    "EXCEPTION_HANDLER": "proppie.api.errors.error_response",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "PropPie API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Maharashtra's public property records. Every figure carries its source, nothing is "
        "advice, and every forecast is a range. Null means unknown, never zero. Anything marked "
        "`demo` is fictional.\n\n[Create a key](/analytix/console/), then press Authorize."
    ),
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SORT_OPERATIONS": False,
    "POSTPROCESSING_HOOKS": [],
}
