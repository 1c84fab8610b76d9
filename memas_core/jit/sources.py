"""The fingerprint of all the source that a module can reach, which names its kernels in the cache."""

import hashlib
import re
import sys
from functools import cache
from pathlib import Path

_IMPORT = re.compile(rb"^(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)
_CORE = __name__.partition(".")[0]


@cache
def reachable_hash(module: str) -> str:
    """Covers the module and whatever it imports, however indirectly, from its own package or from this one."""
    if getattr(sys, "frozen", False):  # its sources are packed into the program itself
        return _read(sys.executable)[0]
    packages, found, waiting = {_CORE, module.partition(".")[0]}, {}, [module]
    while waiting:
        name = waiting.pop()
        path = getattr(sys.modules.get(name), "__file__", None)
        if path and name not in found and name.partition(".")[0] in packages:
            found[name], imports = _read(path)
            waiting += imports
    return hashlib.sha256(repr(sorted(found.items())).encode()).hexdigest()


@cache
def _read(path: str) -> tuple[str, list[str]]:
    """A file's hash, and every name in its imports that may be a module's."""
    contents, imports = Path(path).read_bytes().replace(b"\r\n", b"\n"), []  # Git on Windows writes CRLF
    for package, names, module in _IMPORT.findall(contents):
        imports += [package or module, *(b"%s.%s" % (package, name) for name in re.findall(rb"\w+", names))]
    return hashlib.sha256(contents).hexdigest(), [name.decode() for name in imports]
