"""Check that every test and interval holds its stated rate. Run `make calibration`.

It prints each design's rates and then the manual's table, and exits with 1 if a rate misses its limit.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Mapping

from benchmarks.calibration import games, judges, ratings, within
from benchmarks.calibration.checks import margin, simulate

DESIGNS = games.DESIGNS | ratings.DESIGNS | judges.DESIGNS | within.DESIGNS | games.KNOWN_LIMITS
Rates = Mapping[str, Mapping[str, tuple[float, int]]]
"""By design and then by figure: the rate, and how many runs printed the figure."""


def table(rates: Rates) -> str:
    by_figure = defaultdict(dict)
    for design, figures in rates.items():
        for figure, (rate, _) in figures.items():
            by_figure[figure][design] = rate
    lines = ["| Rate | Designs | Range (%) | Worst design |", "|---|---|---|---|"]
    for figure, own in sorted(by_figure.items()):
        _, worst = min((margin(figure, rate), design) for design, rate in own.items())
        ends = dict.fromkeys(f"{100 * end(own.values()):.1f}" for end in (min, max))
        lines.append(f"| {figure} | {len(own)} | {'–'.join(ends)} | {worst} |")
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2_000, help="simulated studies for each design")
    parser.add_argument("--only", default="", help="run only the designs whose names hold this text")
    options = parser.parse_args()
    if not (names := [name for name in DESIGNS if options.only in name]):
        parser.error(f"no design's name holds {options.only!r}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    rates, missed = {}, False
    for name in names:
        rates[name] = simulate(name, DESIGNS[name], options.runs)
        print(name, file=sys.stderr)
        for figure, (rate, printed) in rates[name].items():
            missed |= (short := margin(figure, rate) < 0 and name not in games.KNOWN_LIMITS)
            print(f"  {figure}: {rate:.1%} of {printed:,}{' MISSED' * short}", file=sys.stderr)
    print(table(rates))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
