import ast
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core import elo
from tests import reference


def agrees(lead, k, divisor):
    wanted = tuple(reference.change(lead, score, k, divisor) for score in (0, 0.5, 1))
    permille = reference.rounded(reference.expected(lead, divisor).scaleb(3))
    found = elo.changes(k, divisor)[lead][:3], elo.expected_permille(lead, divisor)
    return found == (wanted, permille)


@pytest.mark.parametrize(("k", "divisor"), [(32, 400), (10, 400), (10, 250)])
def test_every_gap_agrees_with_sixty_digit_decimals(k, divisor):
    assert [lead for lead in range(-3000, 3001) if not agrees(lead, k, divisor)] == []


@given(st.integers(-3000, 3000), st.integers(1, 100), st.integers(100, 1000))
def test_any_k_and_divisor(lead, k, divisor):
    assert agrees(lead, k, divisor)


@pytest.mark.parametrize("divisor", [100, 250, 400, 777, 1000])
def test_odds_are_exact_to_twelve_decimals(divisor):
    for lead in range(divisor):
        odds, _whole = elo.expected(lead, divisor)
        assert odds**divisor <= 10 ** (12 * divisor + lead) < (odds + 1) ** divisor


def test_exact_halves_round_away_from_zero():
    assert elo.changes(33, 400)[0][:3] == (-17, 0, 17)
    assert elo.changes(33, 400)[-400][elo.DRAW] == 14
    assert elo.changes(33, 400)[400][elo.DRAW] == -14


def test_core_imports_only_the_standard_library():
    imported = set()
    for source in Path(core.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    assert imported - sys.stdlib_module_names == {"core"}
