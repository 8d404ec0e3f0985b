"""Sequences that the usual seeds are too few to reach."""

import pytest


@pytest.mark.parametrize("sides", [("Ana", "Zed"), ("Ana + Zed", "Ben"), ("Ana", "Ben + Zed")])
async def test_a_withdrawn_report_keeps_no_guest_of_an_undone_import(club, sides):
    await club.mod("league settings", member_reports=True)
    ana = club.person("Ana")
    await ana("join")
    await club.add("Ben")
    preview = await club.mod.upload("Date,Player A,Player B,Result\n2025-12-01,Ben,Zed,1:0")
    await club.mod.click(preview, "Confirm")
    await ana.click(await ana.record(*sides, "A"), "Withdraw")
    await club.mod.confirmed("import undo")
    assert (await club.table()).keys() == {"Ana", "Ben"}
