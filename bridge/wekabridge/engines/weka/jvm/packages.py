"""Installing and removing packages, by WEKA's package manager.

The manager stays in its offline mode, in which it neither looks for mirrors nor copies the whole
repository. Only the addresses of the packages in question are opened.
"""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from urllib.request import urlopen

import jpype
from weka.core import classes, packages

from wekabridge.engines.weka.jvm import runtime
from wekabridge.engines.weka.packages import Package
from wekabridge.errors import EngineError, SpecError
from wekabridge.java.objects import JavaObject, is_a, java, message_of, reported_as
from wekabridge_arff.errors import suggest

_MANAGER = "weka.core.WekaPackageManager"
_NAME = re.compile(r"\w[\w.+-]*")
_TIMEOUT_SECONDS = 60


def installed() -> list[Package]:
    return sorted(map(_described, _installed().values()), key=lambda each: each.name.casefold())


def install_named(
    name: str, version: str | None, repository: str | None, downloads: Path
) -> list[Package]:
    address = (repository or str(_wekas_repository())).rstrip("/")
    with _reading(address, name, version):
        wanted = _find(name, version)
        missing = _missing_for(wanted, {wanted.name})
    return [install_zip(each.url, downloads) for each in (*missing, wanted)]


def install_zip(place: str, downloads: Path) -> Package:
    file = _downloaded(place, downloads) if "://" in place else place
    with reported_as(SpecError, f"{place} is not a WEKA package"):
        package = packages.Package(java(_MANAGER).getPackageArchiveInfo(file))
    # WEKA first deletes the folder of that name.
    if not _NAME.fullmatch(package.name or ""):
        raise SpecError(f"{place} is not a WEKA package: it has no valid PackageName.")
    _require_compatible(package)
    _note_versions(package)
    outcome = packages.install_package(file, details=True)
    if not outcome["success"]:
        raise EngineError(f"WEKA could not install {place}: {outcome['error'].splitlines()[-1]}")
    described = _described(package)
    absent = [name for name in _needs(package) if name not in _installed()]
    if absent:
        advice = f"It will not load until you also install {' and '.join(absent)}."
        return replace(described, note=f"{advice} {described.note}".strip())
    return described


def remove(name: str) -> Package:
    present = _installed()
    if name not in present:
        raise SpecError(f"No package named {name} is installed.{suggest(name, present)}")
    if users := [other for other, package in present.items() if name in _needs(package)]:
        raise SpecError(f"{name} is needed by {' and '.join(users)}, which must be removed first.")
    described = _described(present[name])
    with reported_as(SpecError, f"WEKA could not remove {name}"):
        packages.uninstall_package(name)
    if any(described.folder.rglob("*.jar")):
        raise EngineError(
            f"Some of {described.folder} could not be deleted. Close any program that is running "
            "WEKA, and then delete that folder."
        )
    return described


def _installed() -> dict[str, packages.Package]:
    """Go by the folders, as WEKA does when it loads packages. Its own list is a cache."""
    descriptions = runtime.installation.weka_home.glob("packages/*/Description.props")
    names = (description.parent.name for description in descriptions)
    return {name: packages.Package(java(_MANAGER).getInstalledPackageInfo(name)) for name in names}


def _described(package: packages.Package) -> Package:
    facts = package.metadata
    return Package(
        package.name,
        facts.get("Version", ""),
        facts.get("Title", ""),
        runtime.installation.weka_home / "packages" / package.name,
        facts.get("MessageToDisplayOnInstallation", "").strip(),
    )


def _needs(package: packages.Package) -> list[str]:
    """Return the names of the packages that one depends on, without asking a repository."""
    names = (
        each.partition("(")[0].strip() for each in package.metadata.get("Depends", "").split(",")
    )
    return [name for name in names if name and name.casefold() != "weka"]


def _note_versions(package: packages.Package) -> None:
    """Add what WEKA needs, in order to load this package, to its local copy of the repository.

    It looks up there every version that a dependency names, and otherwise the latest.
    """
    version = package.metadata.get("Version", "0")
    _note_version(package.name, "Latest", version)
    for dependency in package.metadata.get("Depends", "").split(","):
        name, _, bounds = dependency.partition("(")
        if (name := name.strip()) in _needs(package) and _NAME.fullmatch(name):
            _note_version(name, "Latest", "0")
            for named in re.findall(r"\d[\w.-]*", bounds):
                _note_version(name, named, named)


def _note_version(name: str, entry: str, version: str) -> None:
    def order(text: str) -> list[int]:
        return list(map(int, re.findall(r"\d+", text)))

    file = runtime.installation.weka_home / "repCache" / name / f"{entry}.props"
    known = file.exists() and re.search(r"^Version\s*=(.*)", file.read_text("latin-1"), re.M)
    if not known or order(known[1]) < order(version):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"PackageName={name}\nVersion={version}\n", "utf-8")


def _require_compatible(package: packages.Package) -> None:
    if not package.jobject.isCompatibleBaseSystem():
        raise SpecError(
            f"{package.name} does not suit WEKA {runtime.versions()['weka']}: "
            f"it depends on {package.metadata.get('Depends')}."
        )


def _find(name: str, version: str | None) -> packages.Package:
    manager = java(_MANAGER).getUnderlyingPackageManager()
    versions = [version] if version else manager.getRepositoryPackageVersions(name)
    for each in filter(None, versions):  # The latest comes first.
        package = packages.Package(manager.getRepositoryPackageInfo(name, each))
        facts = package.metadata
        is_withdrawn = "true" in (facts.get(key, "").lower() for key in ("Disable", "Disabled"))
        if version or (package.jobject.isCompatibleBaseSystem() and not is_withdrawn):
            _require_compatible(package)
            return package
    raise SpecError(f"No version of {name} suits WEKA {runtime.versions()['weka']}.")


def _missing_for(package: packages.Package, seen: set[str]) -> list[packages.Package]:
    """Return what must be installed first, in order."""
    missing, present = [], _installed()
    for dependency in package.dependencies:
        constraint = dependency.target
        name = constraint.get_package().name
        if name in seen or (name in present and constraint.check_constraint(present[name])):
            continue
        seen.add(name)
        needed = _find(name, None)
        if not constraint.check_constraint(needed):
            needed = constraint.get_package()
        missing += [*_missing_for(needed, seen), needed]
    return missing


def _wekas_repository() -> JavaObject:
    """Return WEKA's address, or the one in the user's PackageRepository.props."""
    address = java(_MANAGER).class_.getDeclaredField("REP_URL")
    address.setAccessible(True)
    return address.get(None)


@contextmanager
def _reading(address: str, name: str, version: str | None) -> Iterator[None]:
    if not _NAME.fullmatch(name):
        raise SpecError(f"{name!r} is no package's name, zip file or address.")
    for kind in ("Connect", "Read"):
        timeout = f"sun.net.client.default{kind}Timeout"
        java("java.lang.System").setProperty(timeout, str(1000 * _TIMEOUT_SECONDS))
    with reported_as(SpecError, f"{address} is no repository's address"):
        url = java("java.net.URL")(address)
    # The manager turns to its local copy of the repository whenever it has one.
    local_copy = java(_MANAGER).class_.getDeclaredField("CACHE_URL")
    local_copy.setAccessible(True)
    usual = local_copy.get(None)
    local_copy.set(None, url)
    java(_MANAGER).getUnderlyingPackageManager().setPackageRepositoryURL(url)
    try:
        yield
    except jpype.JException as error:
        if not is_a(error, "java.io.FileNotFoundException"):
            cause = f"{message_of(error)} ({type(error).__name__.rpartition('.')[2]})"
            raise EngineError(f"Could not read the repository {address}: {cause}") from None
        absent = error.getMessage().removeprefix(f"{address}/").partition("/")[0]
        if absent == name and version:
            raise SpecError(f"{address} has no version {version} of {name}.") from None
        raise SpecError(f"{address} has no package named {absent}.{_meant(absent)}") from None
    finally:
        local_copy.set(None, usual)


def _meant(name: str) -> str:
    classes.load_suggestions()
    for full_name, package in classes.suggestions.items():
        if full_name.endswith(f".{name}") and package != name:
            return f" The class {name} is in the package {package}."
    return suggest(name, {*classes.suggestions.values()} - {name})


def _downloaded(address: str, downloads: Path) -> str:
    file = Path(mkdtemp(dir=downloads), "package.zip")
    try:
        with urlopen(address, timeout=_TIMEOUT_SECONDS) as reply, file.open("wb") as copy:
            shutil.copyfileobj(reply, copy)
    except OSError as error:
        raise EngineError(f"Could not download {address}: {error}") from None
    return str(file)
