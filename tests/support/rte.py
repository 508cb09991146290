"""A made-up test set for an entailment challenge, and run files for it."""

GOLD = ["YES"] * 4 + ["NO"] * 4 + ["UNKNOWN"] * 4
PAIRS = "<entailment-corpus>{}</entailment-corpus>".format(
    "".join(f'<pair id="{n}"><t>Owls saw {n} mice.</t><h>Claim {n}.</h></pair>' for n in range(1, 13))
)


def lines(labels):
    return "".join(f"{n} {label}\n" for n, label in enumerate(labels, 1))


def run_file(labels=GOLD, why=None):
    reasons = "".join(f"<just {n}>\n{why}\n</just>\n" for n in range(1, 13)) if why else ""
    return f"Justifications {'YES' if why else 'NO'}\n{lines(labels)}{reasons}"
