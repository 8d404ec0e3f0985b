"""The figures, as Markdown tables."""

from typing import NamedTuple


class OutOfReach(NamedTuple):
    """A target that is known to be missed. The run fails only if the miss grows."""

    target: float
    held_to: float


def ms(seconds):
    return f"{seconds * 1000:,.2f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"


def mb(size):
    return f"{size / 1e6:.2f} MB" if size < 1e7 else f"{size / 1e6:.0f} MB"


class Report:
    def __init__(self):
        self.missed = self.out_of_reach = 0

    def heading(self, *columns):
        print("\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns), flush=True)

    def row(self, *cells):
        print("| " + " | ".join(cells) + " |", flush=True)

    def ratio(self, value, most=None, least=None):
        if most is None and least is None:
            return f"{value:,.2f}"
        if isinstance(most, OutOfReach):
            if not most.target < value <= most.held_to:
                return self.ratio(value, most.target)
            self.out_of_reach += 1
            return f"{value:,.2f} (≤ {most.target}, **out of reach**, held to {most.held_to})"
        met = value <= most if least is None else value >= least
        self.missed += not met
        target = f"≤ {most}" if least is None else f"≥ {least}"
        return f"{value:,.2f} ({target}{'' if met else ', **missed**'})"
