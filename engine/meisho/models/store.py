"""The models on this computer: the starter, and the user's Argos Translate packages."""

import contextlib
from dataclasses import dataclass
from gettext import gettext as _
from pathlib import Path

import meisho_resources
from meisho.errors import MeishoError
from meisho.models.packages import Package
from meisho.models.runner import Runner
from meisho.models.translator import Model

STARTER = "kyoto-starter"


@dataclass(frozen=True)
class ModelInfo:
    name: str
    title: str
    forward: Path
    backward: Path


def list_models() -> list[ModelInfo]:
    """The starter first."""
    starter_forward, starter_backward = (
        meisho_resources.ROOT / "models" / f"{STARTER}-{direction}.argosmodel"
        for direction in ("ja_en", "en_ja")
    )
    packages = _argos_packages()
    ways_back = [p.path for p in packages if (p.source_language, p.target_language) == ("en", "ja")]
    return [ModelInfo(STARTER, _("Kyoto starter"), starter_forward, starter_backward)] + [
        ModelInfo(
            f"argos-{package.path.name}",
            f"Argos Translate {package.version} ({package.path.name})",
            package.path,
            ways_back[-1] if ways_back else starter_backward,
        )
        for package in packages
        if (package.source_language, package.target_language) == ("ja", "en")
    ]


def load_model(name: str | None = None) -> Model:
    models = {info.name: info for info in list_models()}
    info = models.get(name or STARTER)
    if info is None:
        raise MeishoError(
            _("There is no model called {name}. The models here: {names}.").format(
                name=name, names=", ".join(models)
            )
        )
    return Model(info.name, Runner(Package(info.forward)), Runner(Package(info.backward)))


def _argos_packages() -> list[Package]:
    """Argos's own listing gives up at the first folder that isn't a package."""
    from argostranslate import settings

    packages = []
    for folder in sorted(path for parent in settings.package_dirs for path in Path(parent).glob("*/")):
        with contextlib.suppress(MeishoError):
            packages.append(Package(folder))
    return packages
