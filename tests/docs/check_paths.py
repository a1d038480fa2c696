"""Checks that the files, folders and headings that the README and the docs refer to exist.

That covers relative links, and any path that starts with one of the project's folders.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDERS = "benchmarks cmake compiler dialects docs examples frontend passes runtime scripts stdlib"
FOLDERS += " tests tools"
CODE = re.compile(r"^ *```.*?^ *```$|`[^`\n]*`", re.DOTALL | re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]*))?\)")
PATH = re.compile(rf"(?<![\w./}}-])(?:{'|'.join(FOLDERS.split())})/(?:[\w./*-]*[\w/*])?")


def anchors(page: Path) -> set[str]:
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_references(page: Path) -> Iterator[str]:
    text = page.read_text(encoding="utf-8")
    for path, anchor in LINK.findall(CODE.sub("", text)):
        target = page.parent / path if path else page
        if not target.exists():
            yield path
        elif anchor and anchor not in anchors(target):
            yield f"{path}#{anchor}"
    yield from (path for path in PATH.findall(text) if not any(ROOT.glob(path)))


def main() -> int:
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    broken = [(page, reference) for page in pages for reference in broken_references(page)]
    for page, reference in broken:
        print(f"{page.relative_to(ROOT)}: there is no {reference}")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
