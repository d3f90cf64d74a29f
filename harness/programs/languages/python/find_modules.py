"""Tells seedbed which modules a solver imports, as this Python would find them.

    find_modules.py REQUEST

Of the solver, only the statements that change sys.path are run. REQUEST is JSON: "main" is the script, and
"extra" are further files that it is known to load. "provided" are the installed packages that the judge has;
if it is null, the judge has them all. The user's own copies of those are inlined, but for the ones in "tooLarge";
if that is null, none are looked for. ask-python.ts describes the answer.
"""

import ast
import base64
import csv
import hashlib
import json
import os
import re
import sys
import sysconfig
import warnings
from importlib.machinery import EXTENSION_SUFFIXES, PathFinder
from importlib.util import decode_source, find_spec
from pathlib import Path

request = json.loads(sys.argv[1])
MAIN = os.path.abspath(request["main"])
STANDARD = {os.path.realpath(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib")}
PATH_MODULES = {"os", "sys", "pathlib", "site"}
CALLS_THAT_IMPORT = {"import_module", "__import__"}
del sys.path[0]
# The solver's own modules may have the names of standard ones, so its path is kept apart from ours.
search_path = [os.path.dirname(MAIN), *sys.path]
fixed_folders = list(sys.path)
modules, lacking, packages, not_found, computed = {}, {}, set(), set(), []
copies = {}


def parse(path):
    try:
        with open(path, "rb") as file:
            return ast.parse(decode_source(file.read()))
    except (OSError, SyntaxError, ValueError):
        return ast.parse("")


def names_in(node):
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def aliases_in(tree):
    """The names that a file has for sys, and for sys.path."""
    of_sys, of_path = {"sys"}, set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            of_sys |= {each.asname or each.name for each in node.names if each.name == "sys"}
        elif isinstance(node, ast.ImportFrom) and node.module == "sys":
            of_path |= {each.asname or each.name for each in node.names if each.name == "path"}
    return of_sys, of_path


def changes_path(node, of_sys, of_path):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        changed = node.value.func
    elif isinstance(node, (ast.Assign, ast.AugAssign)):
        changed = node.targets[0] if isinstance(node, ast.Assign) else node.target
    else:
        return False
    attributes = {each.attr for each in ast.walk(changed) if isinstance(each, ast.Attribute)}
    names = names_in(changed)
    return "addsitedir" in attributes or bool(names & of_path) or ("path" in attributes and bool(names & of_sys))


def imports_path_module(node):
    if isinstance(node, ast.ImportFrom):
        return (node.module or "").split(".")[0] in PATH_MODULES
    return isinstance(node, ast.Import)


def path_statements(tree):
    """The statements that change sys.path, with the assignments, functions and imports that they need."""
    nodes = sorted((each for each in ast.walk(tree) if isinstance(each, ast.stmt)), key=lambda each: (each.lineno, each.col_offset))
    aliases, needed, chosen = aliases_in(tree), set(), []
    for node in reversed(nodes):
        loops = isinstance(node, ast.For) and all(each in chosen for each in node.body)
        sets = isinstance(node, ast.Assign) and needed & set().union(*map(names_in, node.targets))
        defines = isinstance(node, ast.FunctionDef) and node.name in needed
        if changes_path(node, *aliases) or loops or sets or defines:
            needed |= names_in(node)
            chosen.insert(0, node)
        elif imports_path_module(node):
            if isinstance(node, ast.Import):
                node = ast.copy_location(ast.Import([each for each in node.names if each.name.split(".")[0] in PATH_MODULES]), node)
            chosen.insert(0, node)
    return chosen if needed else []


def path_after(statements, file):
    ours, sys.path = sys.path, list(search_path)
    space = {"__file__": file, "__name__": "__main__"}
    for statement in statements:
        try:
            exec(compile(ast.Module([statement], []), file, "exec"), space)
        except Exception:
            continue
    found, sys.path = [os.path.abspath(each) for each in sys.path], ours
    return found


def follow_path_changes(tree, file):
    """A folder is fixed if the solver finds it from any place."""
    statements = path_statements(tree)
    if not statements:
        return
    here = os.getcwd()
    os.chdir(os.path.dirname(os.__file__))
    elsewhere = path_after(statements, os.path.join(os.getcwd(), "a", "b", "c", "main.py"))
    os.chdir(here)
    found = path_after(statements, file)
    fixed_folders.extend(each for each in found if each in elsewhere and each not in search_path)
    search_path[:] = found


def is_installed(path):
    return bool({"site-packages", "dist-packages"} & set(path.split(os.sep)))


def is_standard(path):
    return not is_installed(path) and any(os.path.realpath(path).startswith(each + os.sep) for each in STANDARD)


def has_native_code(folders):
    names = (name for folder in folders for _, _, files in os.walk(folder) for name in files)
    return any(name.endswith(tuple(EXTENSION_SUFFIXES)) for name in names)


def hash_of(file):
    digest = hashlib.sha256(file.read_bytes() if file.is_file() else b"").digest()
    return "sha256=" + base64.urlsafe_b64encode(digest).decode().rstrip("=")


def is_own_copy(name, folder):
    """Whether pip has taken a package from a folder or from git, or its files have changed since. Conda's packages all look like that."""
    for record in Path(folder).glob("*.dist-info/RECORD"):
        rows = csv.reader(record.read_text("utf-8", "replace").splitlines())
        files = [row for row in rows if len(row) > 1 and re.fullmatch(rf"{name}(/.*)?\.py", row[0])]
        installer = record.with_name("INSTALLER")
        if files and not (installer.exists() and installer.read_bytes().startswith(b"conda")):
            changed = (known.startswith("sha256=") and known != hash_of(Path(folder, path)) for path, known, *_ in files)
            return record.with_name("direct_url.json").exists() or any(changed)
    return False


def spec_of(name):
    """The other finders are asked too, since an editable install has one of its own."""
    parent, _, last = name.rpartition(".")
    if parent:
        return PathFinder.find_spec(last, modules[parent]["folders"])
    if name in sys.builtin_module_names or name == "__main__":
        return None
    return PathFinder.find_spec(name, search_path) or (None if name in sys.modules else find_spec(name))


def add(name, place, is_sure):
    """Importing `a.b` imports `a` first."""
    parent = name.rpartition(".")[0]
    if parent:
        add(parent, place, is_sure)
    if not name or name in modules or name in packages or (parent and not modules.get(parent, {}).get("folders")):
        return
    spec = spec_of(name)
    if spec is None:
        not_found.add(name)
        return
    # The list of a package that is only a folder would look for itself on our path again.
    folders = list(getattr(spec.submodule_search_locations, "_path", spec.submodule_search_locations) or [])
    path = spec.origin if spec.has_location else None
    home = path or (folders or [os.__file__])[0]
    is_package = not parent and is_installed(home)
    if is_standard(home):
        return
    is_provided = is_package and (request["provided"] is None or name in request["provided"])
    if is_provided and request["tooLarge"] is not None and is_own_copy(name, os.path.dirname((folders or [home])[0])):
        copies[name] = name not in request["tooLarge"] and not has_native_code(folders)
    if copies.get(name):
        is_package = False
    if is_package and is_provided:
        packages.add(name)
    elif (path and not path.endswith(".py")) or (is_package and is_sure and has_native_code(folders)):
        if is_sure:
            lacking.setdefault(name, place)
    elif is_sure or not is_package:
        is_fixed = any(home.startswith(each + os.sep) for each in fixed_folders)
        modules[name] = {"name": name, "path": path, "folders": folders, "isFixed": is_fixed}
        if path is not None:
            read(path, name if folders else parent)


def imports_in(node, package, is_sure=True):
    """An import under `try`, or under an `if` other than the usual one of a script, may not be needed."""
    if isinstance(node, ast.Import):
        yield from ((each.name, node.lineno, is_sure) for each in node.names)
    elif isinstance(node, ast.ImportFrom):
        above = package.split(".")
        start = ".".join(filter(None, [*(above[: len(above) + 1 - node.level] if node.level else []), node.module]))
        yield start, node.lineno, is_sure
        names = [each.name for each in node.names]
        if names == ["*"]:
            names = modules.get(start, {}).get("all", [])
        yield from ((f"{start}.{name}", node.lineno, is_sure) for name in names if start)
    elif isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", "")) in CALLS_THAT_IMPORT:
        if node.args and isinstance(getattr(node.args[0], "value", None), str):
            yield node.args[0].value.lstrip("."), node.lineno, is_sure
        else:
            yield None, node.lineno, is_sure
    may_skip = isinstance(node, ast.Try) or (isinstance(node, ast.If) and "__name__" not in names_in(node.test))
    for child in ast.iter_child_nodes(node):
        yield from imports_in(child, package, is_sure and not may_skip)


def read(path, package):
    tree = parse(path)
    for node in tree.body:
        if isinstance(node, ast.Assign) and "__all__" in names_in(node) and package in modules:
            listed = [getattr(each, "value", None) for each in getattr(node.value, "elts", [])]
            modules[package].setdefault("all", [each for each in listed if isinstance(each, str)])
    follow_path_changes(tree, path)
    for name, line, is_sure in imports_in(tree, package):
        place = f"{os.path.basename(path)}:{line}"
        if name is not None:
            add(name, place, is_sure)
        elif not is_installed(path):
            computed.append(place)


def add_file(path):
    """A module whose name or folder is made while the solver runs. The nearest folder of the path gives that name."""
    if path == MAIN or any(each["path"] == path for each in modules.values()):
        return
    stem = path[:-3].replace(os.sep + "__init__", "")
    if os.path.basename(stem) in not_found:
        search_path.append(os.path.dirname(stem))
    homes = [each for each in search_path if path.startswith(each + os.sep)]
    if not homes:
        search_path.append(os.path.dirname(path))
    parts = os.path.relpath(path[:-3], max(homes or search_path[-1:], key=len)).split(os.sep)
    add(".".join(parts[:-1] if parts[-1] == "__init__" else parts), os.path.basename(path), True)


warnings.simplefilter("ignore")
answer, sys.stdout = sys.stdout, sys.stderr
read(MAIN, "")
for extra in sorted(request["extra"], key=lambda path: not path.endswith("__init__.py")):
    add_file(extra)
json.dump({"modules": list(modules.values()), "lacking": lacking, "packages": sorted(packages), "computed": computed, "copies": copies}, answer)
