"""Discord sends a suggestion's label, and not its value, when the option is edited or pasted."""

import pytest
from discord import AppCommandOptionType, app_commands

OUTCOMES = {
    "A: Ana wins": "Ana beat Ben",
    "B: Ben wins": "Ben beat Ana",
    "draw": "Ana drew with Ben",
    "3-1: Ana wins": "Ana beat Ben 3-1",
    "0-2½: Ben wins": "Ben beat Ana 2½-0",
    "½-½: a draw": "Ana drew with Ben ½-½",
}


async def result_labels(person, command, **filled):
    offers = [
        await person.suggestions(command, "result", typed, **filled)
        for typed in ("", "3: 1", "0-2.5", "1/2-1/2")
    ]
    return [label for offer in offers for label in offer]


async def test_record_takes_each_of_its_labels(sample):
    labels = await result_labels(sample.mod, "record", player_a="Ana", player_b="Ben")
    assert labels == list(OUTCOMES)
    unnamed = await result_labels(sample.mod, "record")
    for label, outcome in zip(labels + unnamed, [*OUTCOMES.values()] * 2, strict=True):
        assert f": {outcome}.**" in await sample.mod.record("ana", "Ben", label)


async def test_edit_takes_each_of_its_labels(sample):
    await sample.play("Ana Ben 9-0")
    labels = await result_labels(sample.mod, "game edit", game=1)
    for label, outcome in zip(labels, OUTCOMES.values(), strict=True):
        assert f"Now: {outcome}," in await sample.mod("game edit", game=1, result=label)


@pytest.mark.parametrize("label", ["A: Ana wins", "3-1: Ana wins", "B: Ben wins", "A: Dev wins"])
async def test_a_label_that_names_another_winner_is_refused(sample, label):
    await sample.play("Ana Ben draw")
    before, swapped = await sample.table(), {"player_a": "Ben", "player_b": "Ana"}
    for command, options in ("record", swapped), ("game edit", swapped | {"game": 1}):
        assert "but A is Ben and B is Ana" in await sample.mod(command, result=label, **options)
        assert await sample.mod.suggestions(command, "result", label, **options) == []
    assert await sample.table() == before


@pytest.mark.parametrize("label", ["A: a draw", "1-1: Ana wins", "Ana: Ana wins"])
async def test_a_label_that_contradicts_itself_is_refused(sample, label):
    assert "Type A, B or draw" in await sample.mod.record("Ana", "Ben", label)


async def test_labels_with_a_mention_or_an_awkward_name(sample):
    await sample.mod("league settings", full_names=True)
    await sample.member("join", name="B: Bo wins")
    await sample.play("Ana Ben B")
    for typed, label in (sample.member.mention, "player_a"), ("B: Bo wins", "B: Bo wins"):
        options = {"player_a": typed, "game": 1}
        [offered] = await sample.mod.suggestions("game edit", "result", "a", **options)
        assert offered == f"A: {label} wins"
        assert "B: Bo wins beat Ben" in await sample.mod.record(typed, "Ben", offered)


async def test_every_label_typed_back_suggests_its_own_value_first(sample):
    await sample.play("Ana Ben A", "Dev Eli 3-1", "Fay Gus draw")
    await sample.mod("game void", game=1)
    await sample.mod("tournament create", name="Cup")
    relabelled = set()
    for command in sample.env.bot.tree.walk_commands():
        options = command.parameters if isinstance(command, app_commands.Command) else []
        for option in (option for option in options if option.autocomplete):
            where = command.qualified_name, option.display_name
            for label, value in (await sample.mod.choices(*where, "")).items():
                if label != value:
                    relabelled.add((option.display_name, option.type))
                    assert next(iter((await sample.mod.choices(*where, label)).values())) == value
    # Discord submits no text for a whole number. Any other option here must read its own labels.
    assert relabelled == {
        ("game", AppCommandOptionType.integer),
        ("result", AppCommandOptionType.string),
    }
