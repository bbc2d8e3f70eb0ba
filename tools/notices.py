"""Prints the licence notices of the code that is built into a program, a wheel or a site.

They are read from the packages that the build uses, so they cannot be out of date.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

NOTICE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)", re.IGNORECASE)
NOT_BUILT = {"examples", "node_modules", "test", "tests"}
RULE = "\n" + "=" * 80 + "\n"
INTRODUCTION = """\
Fogbound is built with the packages below, and with Rust's standard library (MIT OR Apache-2.0, copyright
The Rust Project Developers). Each line has a package's licence, its authors and its source. The licences'
texts follow, as the packages give them.
"""
UNSAID = {"libsqlite3-sys": "The SQLite library in this package is in the public domain."}


@dataclass(frozen=True, order=True)
class Package:
    name: str
    licence: str
    authors: str
    source: str
    folder: Path = field(compare=False)


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, encoding="utf-8")


def crates(manifest: Path, target: str) -> Iterator[Package]:
    common: list[str | Path] = ["--locked", "--manifest-path", manifest]
    # The metadata alone would also list what only tests, builds and the workspace's other members need.
    tree = output_of(
        "cargo", "tree", *common, "--target", target, "--edges=normal,no-proc-macro", "--prefix=none"
    )
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = output_of("cargo", "metadata", *common, "--filter-platform", target, "--format-version=1")
    for crate in json.loads(metadata)["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name in used and crate["source"]:
            folder = Path(crate["manifest_path"]).parent
            yield Package(
                name, crate["license"] or "", ", ".join(crate["authors"]), crate["repository"] or "", folder
            )


def npm_packages(project: Path) -> Iterator[Package]:
    for package in json.loads(output_of("npm", "--prefix", project, "query", ":root .prod")):
        author = package.get("author", "")
        yield Package(
            f"{package['name']} v{package['version']}",
            package.get("license", ""),
            author["name"] if isinstance(author, dict) else author,
            package.get("homepage", ""),
            Path(package["path"]),
        )


def texts_in(folder: Path) -> Iterator[str]:
    """Also those in its subfolders, where a package keeps the C libraries that it bundles."""
    for path in sorted(folder.rglob("*")):
        is_built = NOT_BUILT.isdisjoint(path.relative_to(folder).parts)
        if is_built and NOTICE_FILE.match(path.name) and path.is_file():
            yield path.read_text(encoding="utf-8", errors="replace").strip()


def notices(packages: set[Package]) -> str:
    lines = [INTRODUCTION]
    owners = defaultdict(list)
    wordings: dict[str, str] = {}
    for package in sorted(packages):
        texts = list(texts_in(package.folder))
        if note := UNSAID.get(package.name.split()[0]):
            texts.append(note)
        if not package.licence and not texts:
            sys.exit(f"{package.name} has no licence, so it cannot be passed on.")
        lines.append(
            "; ".join(filter(None, [package.name, package.licence, package.authors, package.source]))
        )
        for text in texts:
            # Many texts differ only in where their lines break.
            first_wording = wordings.setdefault(" ".join(text.split()), text)
            owners[first_wording].append(package.name)
    lines += [f"{RULE}{', '.join(names)}{RULE}{text}" for text, names in owners.items()]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifests", nargs="+", type=Path, help="the Cargo.toml of each thing that is built")
    parser.add_argument("--target", help="what they are built for [default: this machine]")
    parser.add_argument("--npm", type=Path, help="a project whose dependencies are bundled too")
    arguments = parser.parse_args()
    target = arguments.target or output_of("rustc", "--print", "host-tuple").strip()
    packages = {crate for manifest in arguments.manifests for crate in crates(manifest, target)}
    if arguments.npm:
        packages.update(npm_packages(arguments.npm))
    sys.stdout.buffer.write(notices(packages).encode())


if __name__ == "__main__":
    main()
