"""One folder for each feature, with its views, the wording of its events, its cards and its controls."""

import importlib
import pkgutil


def load_features() -> None:
    """Imports every module, since each registers its own wordings, cards and controls."""
    importlib.import_module("bot.results.controls")
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
