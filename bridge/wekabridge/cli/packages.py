"""``wekabridge packages``."""

from typing import Annotated, Literal

from typer import Argument, BadParameter, Option

from wekabridge.cli.options import Json
from wekabridge.cli.output import print_json, show


def packages(
    action: Annotated[
        Literal["list", "install", "remove"], Argument(metavar="ACTION", help="What to do.")
    ],
    package: Annotated[
        str | None, Argument(metavar="PACKAGE", help="A name, or a zip's file or address.")
    ] = None,
    *,
    version: Annotated[
        str | None, Option(metavar="1.2.3", help="The version to install. [default: the latest]")
    ] = None,
    repository: Annotated[
        str | None, Option(metavar="URL", help="Where to find packages. [default: WEKA's]")
    ] = None,
    json: Json = False,
) -> None:
    """List, install or remove WEKA's packages.

    Installing by name or address is the only thing that wekabridge does online. A package is a
    program, so install only those that you trust.
    """
    from wekabridge.engines.weka import packages as manager
    from wekabridge.report.blocks import Block, Paragraph, Table, note_blocks

    if (action == "list") != (package is None):
        raise BadParameter(f"{action} takes {'no' if package else 'one'} package.")
    if action != "install" and (version or repository):
        raise BadParameter("--version and --repository are for install.")
    blocks: list[Block] = []
    if package is None:
        found = manager.installed()
        rows = [(each.name, each.version, each.title) for each in found]
        listing = Table(("Package", "Version", "Title"), rows, "lll")
        blocks.append(listing if found else Paragraph("No package is installed."))
    elif action == "install":
        found = manager.install(package, version, repository)
        for each in found:
            blocks.append(
                Paragraph(f"Installed {each.name} {each.version} in {each.folder}.", "good")
            )
            blocks += note_blocks([each.note] if each.note else [])
    else:
        found = [manager.remove(package)]
        blocks.append(Paragraph(f"Removed {found[0].name} {found[0].version}.", "good"))
    if json:
        print_json({"packages": found})
    else:
        show(blocks)
