from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class BrokerConfig(AppConfig):
    name = "broker"

    def ready(self) -> None:
        from compliance.visitors import visitor_adopt

        user_logged_in.connect(visitor_adopt)
