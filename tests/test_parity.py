"""Whatever a page can do has a REST route."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

APP = Path(__file__).parents[1] / "app"


def operations_used(package):
    """The coroutine functions of `rooms` that a package names: each is a thing to be done."""
    used = set()
    for path in (APP / package).rglob("*.py"):
        tree = ast.parse(path.read_text())
        known = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "rooms":
                module = import_module(f"savernake.{node.module}")
                for name in node.names:
                    found = getattr(module, name.name, None)
                    known[name.asname or name.name] = found or import_module(
                        f"{module.__name__}.{name.name}"
                    )
        named = list(known.values())
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in known:
                named.append(getattr(known[node.value.id], node.attr, None))
        used |= {
            f"{f.__module__}.{f.__qualname__}" for f in named if inspect.iscoroutinefunction(f)
        }
    return used


def test_every_operation_that_a_page_uses_is_used_by_a_route():
    by_pages = operations_used("pages")
    assert {"savernake.rooms.play.move", "savernake.rooms.seat_links.claim"} <= by_pages
    assert by_pages - operations_used("api") == set()


def test_no_page_or_route_changes_a_room_by_itself():
    for path in (*(APP / "pages").rglob("*.py"), *(APP / "api").rglob("*.py")):
        attributes = {
            n.attr for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.Attribute)
        }
        assert not attributes & {"ledger", "database"}, path
        assert "rooms.change(" not in path.read_text(), path
