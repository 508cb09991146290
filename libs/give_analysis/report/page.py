"""The report as one HTML file, and its figures and tables as files of their own."""

from base64 import b64encode
from collections.abc import Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined

from give_analysis.report.blocks import Plot, Table, cells, printable
from give_analysis.report.canvas import save
from give_analysis.report.latex import escape, to_latex
from give_analysis.report.model import Report
from give_analysis.report.sections import lay_out

PIXELS_PER_INCH = 132


def to_html(report: Report) -> str:
    """A page that holds no script and loads nothing."""

    def image(plot: Plot) -> tuple[str, int]:
        [svg], inches = save(plot, "svg", mark=report.mark)
        return f"data:image/svg+xml;base64,{b64encode(svg).decode()}", round(inches * PIXELS_PER_INCH)

    environment = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: "\n".join(map(printable, value.split("\n"))) if type(value) is str else value,
    )
    template = environment.get_template("page.html")
    return template.render(report=report, sections=lay_out(report), image=image, latex=to_latex, cells=cells)


def paper_files(report: Report) -> Iterator[tuple[str, bytes]]:
    """Names and contents: each figure as SVG and PDF, and each table and the methods as LaTeX."""
    yield "methods.tex", "\n\n".join(map(escape, report.methods)).encode() + b"\n"
    for section in lay_out(report):
        for block in section.blocks:
            if isinstance(block, Table):
                yield f"{block.id}.tex", to_latex(block).encode()
            elif isinstance(block, Plot):
                (svg, pdf), _ = save(block, "svg", "pdf", mark=report.mark)
                yield f"{block.id}.svg", svg
                yield f"{block.id}.pdf", pdf
