"""Prints a line for each design rule that the Python program in the current folder breaks.

The program is parsed, never run. A variable's type is unknown, so a doubtful case gets no note.
"""

from __future__ import annotations

import ast
import os
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

BASIC = ["GameCharacter", "Cell", "Plain", "Swamp", "Mountain", "Map", "Player", "Goblin", "Engine"]
EXTENSION = [*BASIC, "Volcano", "Trap"]
NOT_THE_STUDENTS = {"__MACOSX", "site-packages", "venv"}
NAMEDTUPLE_API = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}
PROPERTY = {"property", "cached_property", "abstractproperty", "getter", "setter"}
MOST_BYTES = 200_000
MOST_PRIVATE_NOTES = 3


def sources() -> Iterator[Path]:
    for folder, subfolders, files in os.walk("."):
        subfolders[:] = sorted(name for name in subfolders if not is_foreign(Path(folder, name)))
        for name in sorted(files):
            path = Path(folder, name)
            if name.endswith(".py") and name[0] != "." and os.path.isfile(path) and not path.is_symlink():
                yield path


def is_foreign(folder: Path) -> bool:
    is_environment = any(os.path.exists(folder / mark) for mark in ("pyvenv.cfg", "conda-meta"))
    return is_environment or folder.name in NOT_THE_STUDENTS or folder.name[0] == "."


def parse(path: Path) -> ast.Module:
    if path.stat().st_size > MOST_BYTES:
        raise ValueError("too large")
    # Bytes, so that a byte-order mark or a coding line means what it does to Python.
    return ast.parse(path.read_bytes())


def last_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def first_name(node: ast.AST) -> str:
    while isinstance(node, (ast.Attribute, ast.Call, ast.Subscript)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return last_name(node)


def is_self(node: ast.AST) -> bool:
    name = last_name(node.func if isinstance(node, ast.Call) else node)
    return name in ("self", "cls", "super", "type", "__class__")


def is_accessor(method: ast.FunctionDef) -> bool:
    """Only a bare read or write counts: `get_cell(row, col)` could not be a property."""
    body = method.body[1:] if ast.get_docstring(method) else method.body
    if method.decorator_list or len(body) != 1 or not re.match("[gs]et[_A-Z]", method.name):
        return False
    line, arguments = body[0], [argument.arg for argument in method.args.args]
    if isinstance(line, ast.Return) and len(arguments) == 1:
        field = line.value
    elif isinstance(line, ast.Assign) and arguments[1:] == [last_name(line.value)]:
        field = line.targets[0]
    else:
        return False
    return isinstance(field, ast.Attribute) and is_self(field.value)


class Class:
    def __init__(self) -> None:
        self.bases: set[str] = set()
        self.fields: set[str] = set()
        self.constants: set[str] = set()
        self.methods: set[str] = set()
        self.accessors: set[str] = set()
        self.has_property = False


class Program:
    def __init__(self) -> None:
        self.classes: dict[str, Class] = defaultdict(Class)
        self.assigned: set[str] = set()
        self.property_parts: set[str] = set()
        self.has_property = False
        # Each use of an attribute of another object: the file, the enclosing class and the node.
        self.uses: list[tuple[Path, str, ast.Attribute]] = []

    def read(self, path: Path, tree: ast.Module, modules: set[str]) -> None:
        foreign = foreign_names(tree, modules)
        # A stack, since a long expression is deeper than Python lets a function recurse.
        stack: list[tuple[ast.AST, str]] = [(tree, "")]
        while stack:
            node, inside = stack.pop()
            if isinstance(node, ast.ClassDef):
                inside = node.name
                self.read_class(node)
            elif isinstance(node, ast.Assign):
                self.assigned.update(map(last_name, node.targets))
            elif isinstance(node, ast.Call) and last_name(node.func) == "property":
                self.property_parts.update(map(last_name, ast.walk(node)))
            elif isinstance(node, ast.Attribute) and is_self(node.value):
                if inside and isinstance(node.ctx, ast.Store):
                    self.classes[inside].fields.add(node.attr)
            elif isinstance(node, ast.Attribute) and first_name(node) not in foreign:
                self.uses.append((path, inside, node))
            if last_name(node) in PROPERTY:
                self.has_property = True
                if inside:
                    self.classes[inside].has_property = True
            stack.extend((child, inside) for child in ast.iter_child_nodes(node))

    def read_class(self, node: ast.ClassDef) -> None:
        found = self.classes[node.name]
        found.bases.update(map(last_name, node.bases))
        for member in node.body:
            if isinstance(member, ast.FunctionDef):
                found.methods.add(member.name)
                if is_accessor(member):
                    found.accessors.add(member.name)
            elif isinstance(member, ast.Assign):
                found.constants.update(map(last_name, member.targets))
            elif isinstance(member, ast.AnnAssign):
                found.constants.add(last_name(member.target))

    def lineage(self, name: str) -> set[str]:
        found: set[str] = set()
        waiting = {name}
        while waiting := (waiting & self.classes.keys()) - found:
            found |= waiting
            waiting = {base for each in waiting for base in self.classes[each].bases}
        return found

    def strangers(self, inside: str, attribute: str) -> list[str]:
        """The classes that define the attribute, or none if the enclosing class may be using its own."""
        owners = [
            name
            for name, found in self.classes.items()
            if any(attribute in names for names in (found.fields, found.constants, found.methods))
            or attribute.startswith(f"_{name.lstrip('_')}__")
        ]
        is_own = any(name in self.lineage(inside) or inside in self.lineage(name) for name in owners)
        return [] if is_own else owners


def foreign_names(tree: ast.Module, modules: set[str]) -> set[str]:
    """The names in a file that may stand for a module, or for an object that a library made."""
    imported, libraries = set(), {"open"}
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                name = alias.asname or alias.name.split(".")[0]
                source = alias.name if isinstance(node, ast.Import) else node.module or alias.name
                if source.split(".")[-1] not in modules:
                    libraries.add(name)
                if isinstance(node, ast.Import) or (alias.name in modules and alias.name != source):
                    imported.add(name)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and first_name(node.value) in libraries:
            libraries.update(target.id for target in node.targets if isinstance(target, ast.Name))
        elif isinstance(node, ast.withitem) and node.optional_vars:
            libraries.add(last_name(node.optional_vars))
    return imported | libraries


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def class_notes(program: Program, mode: str) -> Iterator[str]:
    defined = program.classes.keys() | program.assigned
    missing = [name for name in (EXTENSION if mode == "extension" else BASIC) if name not in defined]
    if missing:
        noun, pronoun = ("class", "it") if len(missing) == 1 else ("classes", "them")
        yield f"The handout asks for the {noun} {listed(missing)}, but the program does not define {pronoun}."


def property_notes(program: Program) -> Iterator[str]:
    if not program.has_property:
        yield "The program has no properties. Use @property to let other classes read an object's variables."
        return
    read: dict[str, set[str]] = defaultdict(set)
    for _, inside, node in program.uses:
        if node.attr[0] != "_" and isinstance(node.ctx, ast.Load):
            owners = program.strangers(inside, node.attr)
            if len(owners) == 1 and node.attr in program.classes[owners[0]].fields:
                read[owners[0]].add(node.attr)
    for name, found in sorted(program.classes.items()):
        accessors = sorted(f"{method}()" for method in found.accessors - program.property_parts)
        if accessors:
            yield f"The class {name} has {listed(accessors)}. Use @property in place of get and set methods."
        elif read[name] and not any(program.classes[each].has_property for each in program.lineage(name)):
            fields = listed(sorted(read[name]))
            yield f"The class {name} has no properties, but other code reads its {fields}. Use @property."


def private_notes(program: Program) -> Iterator[str]:
    found = set()
    for path, inside, node in program.uses:
        name = node.attr
        if name[0] == "_" and not name.endswith("__") and name not in NAMEDTUPLE_API:
            owners = program.strangers(inside, name)
            member = re.sub("^_[^_].*?__", "__", name)
            if owners and not any(member in program.classes[owner].methods for owner in owners):
                found.add((path, node.end_lineno or node.lineno, name))
    for path, line, name in sorted(found)[:MOST_PRIVATE_NOTES]:
        yield f"Line {line} of {path} uses {name}, a private variable of another class. Use a property."
    if (more := len(found) - MOST_PRIVATE_NOTES) > 0:
        places = "place" if more == 1 else "places"
        yield f"The program uses a private variable of another class in {more} more {places}."


def notes(mode: str) -> Iterator[str]:
    paths = list(sources())
    modules = {path.stem for path in paths}
    program, is_whole = Program(), True
    for path in paths:
        try:
            tree = parse(path)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OSError) as error:
            is_whole = False
            line = getattr(error, "lineno", None)
            where = f" (see line {line})" if line else ""
            yield f"The design check could not read {path}{where}, so this file was not checked."
        else:
            program.read(path, tree, modules)
    # What seems to be absent may be in the file that could not be read.
    if paths and is_whole:
        yield from class_notes(program, mode)
        yield from property_notes(program)
    yield from private_notes(program)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for note in notes(sys.argv[1]):
        # A file's name can hold a line break, or bytes that are not text.
        printable = "".join(letter if letter.isprintable() else "?" for letter in note)
        sys.stdout.buffer.write(f"{printable}\n".encode())
