"""Tables as LaTeX, for the `booktabs` and `graphicx` packages."""

import re
from collections.abc import Iterator

from give_analysis.report.blocks import Cell, Table, cells, printable

ESCAPES = str.maketrans(
    {c: rf"\{c}" for c in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # At the start of a row, the line break before it would take these for its own arguments.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "–": "--",
        "−": "$-$",
        "×": r"$\times$",
        "≥": r"$\geq$",
        "≤": r"$\leq$",
        "∞": r"$\infty$",
        "`": r"\textasciigrave{}",
        "�": "?",
        "\u00a0": "~",
    }
)
LONG_LABEL = 32
MAX_LINES = 42
"""As many as fit on a page. A longer table continues in another."""


def escape(text: str) -> str:
    """Hyphens are parted so that TeX does not join them into a dash."""
    return "{}".join(part.translate(ESCAPES) for part in re.split("(?<=-)(?=-)", printable(text)))


def _cell(cell: Cell, wrapped: bool, side: str) -> str:
    text = rf"\textbf{{{escape(cell.text)}}}" if cell.strong else escape(cell.text)
    if cell.letters:
        text += rf"\textsuperscript{{{escape(cell.letters)}}}"
    if not cell.detail:
        return text
    detail = rf"{{\scriptsize {escape(cell.detail)}}}"
    if wrapped:
        return rf"{text}\newline{detail}"
    return rf"\begin{{tabular}}[t]{{@{{}}{side}@{{}}}}{text}\\{detail}\end{{tabular}}"


def _pages(table: Table) -> Iterator[slice]:
    start = used = 0
    for index, row in enumerate(table.rows):
        own = [] if isinstance(row, str) else cells(row)
        lines = max((1 + len(cell.text) // LONG_LABEL + bool(cell.detail) for cell in own), default=2)
        if used and used + lines > MAX_LINES:
            yield slice(start, index)
            start, used = index, 0
        used += lines
    yield slice(start, None)


def to_latex(table: Table) -> str:
    body = [cells(row) for row in table.rows if not isinstance(row, str)]
    sides = ["l" if i < table.labels else "r" for i in range(len(table.head))]
    wrapped = [s == "l" and any(len(row[i].text) > LONG_LABEL for row in body) for i, s in enumerate(sides)]
    columns = "".join(r"p{0.4\linewidth}" if wrap else s for wrap, s in zip(wrapped, sides, strict=True))
    rows = [
        rf"\addlinespace\multicolumn{{{len(table.head)}}}{{l}}{{\emph{{{escape(row)}}}}}"
        if isinstance(row, str)
        else " & ".join(map(_cell, cells(row), wrapped, sides))
        for row in table.rows
    ]
    lines = []
    for page, part in enumerate(_pages(table), 1):
        caption = f"{table.caption} {table.note if page == 1 else '(Continued.)'}".strip()
        lines += [
            r"\begin{table*}",
            r"\centering\small",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{{columns}}}",
            r"\toprule",
            " & ".join(map(escape, table.head)) + r" \\",
            r"\midrule",
            *(row + r" \\" for row in rows[part]),
            r"\bottomrule",
            r"\end{tabular}}",
            rf"\caption{{{escape(caption)}}}",
            rf"\label{{tab:{table.id}{'' if page == 1 else f'-{page}'}}}",
            r"\end{table*}",
        ]
    return "\n".join(lines) + "\n"
