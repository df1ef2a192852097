"""Reading the database's URL. No message here quotes it, since it may hold a password."""

import re
from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL, exc, make_url

from .errors import DatabaseUnavailable

_HELP = "Its URL should be sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME."
_UNREADABLE = f"{_HELP} This one cannot be read."
_ESCAPES = "In a password or a name, write @ as %40, / as %2F and ? as %3F."

_SCHEME = re.compile(r"(?i)postgres(ql)?(\+\w+)?://")
_KEYWORDS = re.compile(r"\w+\s*=")  # libpq's other form: host=db dbname=games
_QUERY = re.compile(r"(?=\?[a-z_]+=)")
_LOGIN = re.compile(r"(?s)(?P<user>[^:/]*)(:(?P<password>.*))?@(?P<place>[^@]*)")


def names_postgres(url: str) -> bool:
    return bool(_SCHEME.match(url.strip()) or _KEYWORDS.match(url.strip()))


def sqlite_url(text: str) -> URL:
    """With the file's path made absolute."""
    try:
        url = make_url(text.strip())
    except (exc.ArgumentError, ValueError):
        raise DatabaseUnavailable(_UNREADABLE) from None
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise DatabaseUnavailable(f"{_HELP} Games cannot be kept in any other kind.")
    if url.host:
        raise DatabaseUnavailable(f"{_HELP} Put three slashes before the file's path.")
    file = Path(str(url.database)).expanduser().absolute()
    return url.set(drivername="sqlite", database=str(file))


def postgres_arguments(text: str) -> dict[str, str]:
    """libpq's parameters, from whatever libpq accepts, and from a password pasted in unescaped."""
    try:
        from psycopg import ProgrammingError, conninfo  # an optional extra
    except ImportError:
        raise DatabaseUnavailable(
            'PostgreSQL needs its driver. In the project\'s folder, run: pip install ".[postgres]"'
        ) from None
    text = text.strip()
    login: dict[str, str] = {}
    if scheme := _SCHEME.match(text):
        head, *query = _QUERY.split(text[scheme.end() :], maxsplit=1)
        login, place = _without_the_login(head)
        if "/" not in place:
            place += "/"  # or libpq would look for a login in the query
        # As in ?options=-csearch_path=games
        text = f"postgresql://{place}" + re.sub("(?<==)[^&]*", _escaped, "".join(query))
    try:
        found = {name: str(value) for name, value in conninfo.conninfo_to_dict(text).items()}
    except (ProgrammingError, UnicodeError):
        raise DatabaseUnavailable(f"{_UNREADABLE} {_ESCAPES}") from None
    # A password with no host after it would be taken for a port, which errors print.
    if not re.fullmatch("[0-9,]*", found.get("port", "")):
        raise DatabaseUnavailable(f"{_UNREADABLE} {_ESCAPES}")
    return login | found


def postgres_name(arguments: dict[str, str]) -> str:
    """Enough to tell which database it is."""
    known = (name for name in ("service", "host", "port", "dbname", "user") if name in arguments)
    return " ".join(["PostgreSQL", *(f"{name}={arguments[name]}" for name in known)])


def _without_the_login(head: str) -> tuple[dict[str, str], str]:
    """libpq ends a password at its first @ or /, and would print the rest as the name of a host."""
    login = _LOGIN.fullmatch(head)
    if login is None:
        return {}, head
    if re.search("@.*/", login["password"] or "") and "/" not in login["place"]:
        raise DatabaseUnavailable(f"It is not clear where its URL's password ends. {_ESCAPES}")
    given = {name: unquote(login[name]) for name in ("user", "password") if login[name]}
    return given, login["place"]


def _escaped(value: re.Match[str]) -> str:
    return value[0].replace("=", "%3D")
