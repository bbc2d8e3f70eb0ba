"""Prints a line for each place where a Python program breaks a design rule: the rule's name, and a sentence.

Usage: design.py TABLE SCRIPT, where TABLE has the prescribed classes as JSON.
The program is parsed, never run. A variable's type is unknown, so a doubtful case names no rule.
"""

from __future__ import annotations

import ast
import json
import os
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

NOT_THE_STUDENTS = {"__MACOSX", "site-packages", "venv"}
NAMEDTUPLE_API = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}
PROPERTY = {"property", "cached_property", "abstractproperty", "getter", "setter"}
MOST_BYTES = 200_000
EVERY_RULE = "*"
DOUBTFUL = "-"
# With these, the source does not show all that a program imports, or all that a class has.
DYNAMIC_IMPORTS = {"__import__", "import_module", "run_path", "run_module", "exec"}
DYNAMIC_MEMBERS = {"setattr", "__getattr__"}
PLAIN_BASES = {"ABC", "object"}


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


def imported_names(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module or "").split(".")
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from (part for alias in node.names for part in alias.name.split("."))


def nearest(paths: list[Path], name: str, importer: Path) -> Path | None:
    """The module of this name whose folder is closest to the importer's."""
    named = [path for path in paths if name == (path.parent.name if path.stem == "__init__" else path.stem)]
    return min(named, key=lambda path: len(Path(os.path.relpath(path, importer.parent)).parts), default=None)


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


def takes(method: ast.FunctionDef, count: int) -> bool:
    """Whether it can be called with so many arguments after `self`. A decorator may change that."""
    if any(last_name(decorator) != "abstractmethod" for decorator in method.decorator_list):
        return True
    most = len(method.args.posonlyargs) + len(method.args.args) - 1
    return most - len(method.args.defaults) <= count and (count <= most or method.args.vararg is not None)


def is_gap(method: ast.FunctionDef) -> bool:
    last = method.body[-1]
    return isinstance(last, ast.Raise) and first_name(last.exc or last) == "NotImplementedError"


class Class:
    def __init__(self) -> None:
        self.bases: set[str] = set()
        self.fields: set[str] = set()
        self.constants: set[str] = set()
        self.methods: dict[str, list[ast.FunctionDef]] = defaultdict(list)
        self.accessors: set[str] = set()
        self.has_property = False


class Program:
    def __init__(self) -> None:
        self.classes: dict[str, Class] = defaultdict(Class)
        self.assigned: set[str] = set()
        self.property_parts: set[str] = set()
        # Each use of an attribute of another object: the file, the enclosing class and the node.
        self.uses: list[tuple[Path, str, ast.Attribute]] = []
        self.calls_of_type: list[tuple[Path, int]] = []
        self.names: set[str] = set()

    def read(self, path: Path, tree: ast.Module, modules: set[str]) -> None:
        foreign = foreign_names(tree, modules)
        rebinds_type = any(isinstance(node, ast.FunctionDef) and node.name == "type" for node in tree.body)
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
            if inside and last_name(node) in PROPERTY:
                self.classes[inside].has_property = True
            if is_call_of_type(node) and not rebinds_type:
                self.calls_of_type.append((path, getattr(node, "lineno", 0)))
            self.names.add(node.name if isinstance(node, ast.FunctionDef) else last_name(node))
            stack.extend((child, inside) for child in ast.iter_child_nodes(node))

    def read_class(self, node: ast.ClassDef) -> None:
        found = self.classes[node.name]
        found.bases.update(map(last_name, node.bases))
        for member in node.body:
            if isinstance(member, ast.FunctionDef):
                found.methods[member.name].append(member)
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

    def family(self, name: str) -> list[Class]:
        return [self.classes[each] for each in sorted(self.lineage(name))]

    def is_known(self, name: str) -> bool:
        """Whether the source shows all that the class inherits."""
        bases = {base for found in self.family(name) for base in found.bases}
        return name in self.classes and bases <= self.classes.keys() | PLAIN_BASES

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


def is_call_of_type(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "type"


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


def properties(names: list[str]) -> str:
    return f"the {'property' if len(names) == 1 else 'properties'} {listed(names)}"


def class_breaches(program: Program, table: list[dict[str, str]]) -> Iterator[tuple[str, str]]:
    unwritten = [row["name"] for row in table if row["name"] not in program.classes]
    if 2 * len(unwritten) > len(table):
        yield EVERY_RULE, f"The program does not have the classes {listed(unwritten)}."
        return
    defined = program.classes.keys() | program.assigned
    # The extension may be a program of its own.
    if "NewEngine" in defined:
        defined.add("Engine")
    missing = [row["name"] for row in table if row["name"] not in defined]
    if missing:
        noun = "class" if len(missing) == 1 else "classes"
        yield "prescribed-classes", f"The program does not have the {noun} {listed(missing)}."
    for row in table:
        name, base = row["name"], row["base"]
        if base and program.is_known(name) and base not in program.lineage(name):
            yield "prescribed-classes", f"{name} should be a subclass of {base}."
        if name in ("Trap", "Volcano") and "GameCharacter" in program.lineage(name):
            yield "prescribed-classes", f"{name} must not be a subclass of GameCharacter."


def signature_breaches(program: Program, table: list[dict[str, str]]) -> Iterator[tuple[str, str]]:
    bases = {row["base"] for row in table}
    for row in (row for row in table if program.is_known(row["name"])):
        name, family = row["name"], program.family(row["name"])
        for signature in row["methods"].split():
            method, *parameters = re.findall(r"\w+", signature)
            own = program.classes[name].methods.get(method)
            found = own or [each for kin in family for each in kin.methods.get(method, [])]
            shown = signature.replace(",", ", ")
            if not found and not any(method in kin.constants for kin in family):
                yield "signatures", f"{name} has no method {shown}."
            elif found and not any(takes(each, len(parameters)) for each in found):
                yield "signatures", f"{name}.{method} cannot be called as {shown}."
            elif own and name not in bases and all(map(is_gap, own)):
                yield "signatures", f"{name}.{method} is not filled in."


def property_breaches(program: Program, table: list[dict[str, str]]) -> Iterator[tuple[str, str]]:
    prescribed = {word.split("(")[0] for row in table for word in row["methods"].split()}
    for row in (row for row in table if program.is_known(row["name"])):
        name, family = row["name"], program.family(row["name"])
        members = {member for kin in family for member in (*kin.methods, *kin.constants)}
        wanted = row["properties"].replace("*", "").split()
        absent = [each for each in wanted if each not in members]
        public = [each for each in absent if any(each in kin.fields for kin in family)]
        accessors = sorted(program.classes[name].accessors - program.property_parts - prescribed)
        if wanted and not any(kin.has_property for kin in family):
            yield "properties", f"{name} has no properties. It needs {listed(wanted)}."
        elif public:
            yield "properties", f"In {name}, a public variable stands for {properties(public)}."
        elif absent and accessors:
            yield "properties", f"{name} has {listed(accessors)} in place of {properties(absent)}."
        elif absent:
            yield DOUBTFUL, f"{name} does not have {properties(absent)}."


def additions(program: Program, table: list[dict[str, str]]) -> Iterator[tuple[str, str]]:
    """A person must judge whether a helper breaks the rule that nothing is added."""
    prescribed = {
        word for row in table for word in re.findall(r"\w+", row["methods"] + " " + row["properties"])
    }
    added = sorted(program.classes.keys() - {row["name"] for row in table} - {"StrangePlanet", "NewEngine"})
    for name in sorted(program.classes.keys() & {row["name"] for row in table}):
        methods = program.classes[name].methods.keys() - prescribed
        added += [f"{name}.{method}" for method in sorted(methods) if not method.endswith("__")]
    if added:
        yield DOUBTFUL, f"The program adds {listed(added)} to the prescribed classes and methods."


def use_breaches(program: Program) -> Iterator[tuple[str, str]]:
    found = set()
    for path, inside, node in program.uses:
        name = node.attr
        if name[0] == "_" and not name.endswith("__") and name not in NAMEDTUPLE_API:
            owners = program.strangers(inside, name)
            member = re.sub("^_[^_].*?__", "__", name)
            if owners and not any(member in program.classes[owner].methods for owner in owners):
                found.add((path, node.end_lineno or node.lineno, name))
    for path, line, name in sorted(found):
        yield "private-variables", f"Line {line} of {path} uses {name}, a private variable of another class."
    for path, line in sorted(set(program.calls_of_type)):
        yield "no-type", f"Line {line} of {path} calls type()."


def breaches(table: list[dict[str, str]], script: Path) -> Iterator[tuple[str, str]]:
    """Only what the script imports counts: a test or an old copy may lie beside it."""
    paths = list(sources())
    program, is_whole = Program(), True
    used = [script]
    for path in used:
        try:
            tree = parse(path)
        except (SyntaxError, ValueError, RecursionError, MemoryError, OSError) as error:
            is_whole = False
            line = getattr(error, "lineno", None)
            where = f" (see line {line})" if line else ""
            yield DOUBTFUL, f"The design check could not read {path}{where}, so this file was not checked."
            continue
        program.read(path, tree, {path.stem for path in paths})
        for name in sorted(set(imported_names(tree))):
            if (module := nearest(paths, name, path)) and module not in used:
                used.append(module)
        if program.names & DYNAMIC_IMPORTS:
            used += [each for each in paths if each not in used]
    # What seems to be absent may be in the file that could not be read.
    if is_whole:
        yield from class_breaches(program, table)
        for check in (signature_breaches, property_breaches, additions):
            for rule, sentence in check(program, table):
                yield (DOUBTFUL if program.names & DYNAMIC_MEMBERS else rule), sentence
    for rule, sentence in use_breaches(program):
        yield (DOUBTFUL if program.names & DYNAMIC_IMPORTS else rule), sentence


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for rule, sentence in breaches(json.loads(sys.argv[1]), Path(sys.argv[2])):
        # A file's name can hold a line break, or bytes that are not text.
        printable = "".join(letter if letter.isprintable() else "?" for letter in sentence)
        sys.stdout.buffer.write(f"{rule} {printable}\n".encode())
