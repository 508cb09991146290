"""Tables as LaTeX, for the `booktabs` package."""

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
        "α": r"$\alpha$",
        "δ": r"$\delta$",
        "�": "?",
        "\u00a0": "~",
    }
)
LONG_LABEL = 32


def escape(text: str) -> str:
    return printable(text).translate(ESCAPES)


def _cell(cell: Cell) -> str:
    text = rf"\textbf{{{escape(cell.text)}}}" if cell.strong else escape(cell.text)
    if cell.letters:
        text += rf"\textsuperscript{{{escape(cell.letters)}}}"
    if cell.detail:
        return rf"\begin{{tabular}}[t]{{@{{}}r@{{}}}}{text}\\{{\scriptsize {escape(cell.detail)}}}\end{{tabular}}"
    return text


def to_latex(table: Table) -> str:
    body = [cells(row) for row in table.rows if not isinstance(row, str)]
    wrapped = [any(len(row[i].text) > LONG_LABEL for row in body) for i in range(table.labels)]
    columns = "".join(r"p{0.3\linewidth}" if wrap else "l" for wrap in wrapped)
    columns += "r" * (len(table.head) - table.labels)
    rows = [
        rf"\addlinespace\multicolumn{{{len(table.head)}}}{{l}}{{\emph{{{escape(row)}}}}}"
        if isinstance(row, str)
        else " & ".join(map(_cell, cells(row)))
        for row in table.rows
    ]
    lines = [
        r"\begin{table*}",
        r"\centering\small",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        " & ".join(map(escape, table.head)) + r" \\",
        r"\midrule",
        *(row + r" \\" for row in rows),
        r"\bottomrule",
        r"\end{tabular}",
        rf"\caption{{{escape(f'{table.caption} {table.note}'.strip())}}}",
        rf"\label{{tab:{table.id}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"
