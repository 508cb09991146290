"""The manual's pages, as code blocks, commands, links and anchors."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests.support.wheel import ROOT

DOCS = ROOT / "docs"
GUIDES = sorted(DOCS.glob("tutorials/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]


class Block(NamedTuple):
    language: str
    text: str
    heading: str

    @property
    def file(self):
        """A sample that begins with a comment such as `# mine.py` is that file."""
        found = re.match(r"# ([\w/]+\.(?:py|yaml))\n", self.text)
        return found and found[1]

    @property
    def commands(self):
        """A shell block's commands. One goes on after `\\`, after `|`, and while a quotation is open."""
        commands, command = [], ""
        for line in self.text.splitlines():
            command += re.sub(r"(^|\s+)# .*", "", line)
            if command.endswith(("\\", "|")) or command.count("'") % 2:
                command = command.removesuffix("\\") + " "
            elif command:
                commands.append(command)
                command = ""
        return commands


class Page(NamedTuple):
    blocks: list[Block]
    spans: list[str]
    """The code within sentences and tables."""
    links: list[str]
    anchors: set[str]

    def samples(self, language):
        return [block for block in self.blocks if block.language == language]


def name(path):
    return str(path.relative_to(ROOT))


@cache
def read(path: Path) -> Page:
    page, heading, in_heading = Page([], [], [], set()), "", False
    for token in MarkdownIt().enable("table").parse(path.read_text("utf-8")):
        if token.type == "fence":
            page.blocks.append(Block(token.info, token.content, heading))
        if in_heading:
            heading = "".join(child.content for child in token.children)
            page.anchors.add(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-"))
        in_heading = token.type == "heading_open"
        for child in token.children or ():
            if child.type == "code_inline":
                page.spans.append(child.content)
            elif child.type in ("link_open", "image"):
                page.links.append(child.attrs.get("href") or child.attrs["src"])
    return page
