"""Find what apps offer by module name, as Django finds `admin` and Celery finds `tasks`."""

import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.utils.module_loading import module_has_submodule

PROJECT_APPS = ("audit", "compliance", "canonical", "documents", "broker", "analytix", "fractional")


@cache
def discover(name: str) -> tuple[ModuleType, ...]:
    """Import each project app's `name` module, or every module in a package of that name."""
    found: list[ModuleType] = []
    for label in PROJECT_APPS:
        app = apps.get_app_config(label)
        if app.module and module_has_submodule(app.module, name):
            found += modules_of(import_module(f"{app.name}.{name}"))
    return tuple(found)


def modules_of(package: ModuleType) -> list[ModuleType]:
    children = pkgutil.iter_modules(getattr(package, "__path__", []), f"{package.__name__}.")
    return [package, *(import_module(child.name) for child in children)]
