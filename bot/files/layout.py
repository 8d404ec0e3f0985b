"""Working out which column is what, from the headings and from what the cells hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, islice

from bot.files import dates, headings, outcomes, pgn
from bot.files.headings import Role
from bot.files.sheets import Sheet
from core.names import person_key
from core.numbers import HIGHEST_RATING, LOWEST_RATING
from core.refusal import Refusal
from core.results import read_side
from core.words import _

SAMPLE_ROWS, TITLE_ROWS, MOST_COLUMNS = 200, 30, 100

Roles = dict[Role, int]

_PAIRED = re.compile(r"\w\s*[&+/]\s*\w|\w and \w")
_PGN_ROLES = [Role.player_a, Role.player_b, Role.result, Role.date, Role.rating_a, Role.rating_b]


@dataclass(frozen=True)
class Layout:
    roles: Roles
    headings: list[str]  # blank where there are none
    columns: list[list[str]]  # a sample of each
    first_row: int

    @property
    def sides(self) -> tuple[int, int] | None:
        for a, b in (Role.player_a, Role.player_b), (Role.winner, Role.loser):
            if a in self.roles and b in self.roles:
                return self.roles[a], self.roles[b]
        return None


def guess(sheet: Sheet, corrections: dict[int, Role | None]) -> Layout:
    """`corrections` are a moderator's, by column, and have the last word."""
    filled = ((n, [c.strip() for c in row[:MOST_COLUMNS]]) for n, row in sheet.rows() if any(row))
    sample = [(n, row) for n, row in islice(filled, SAMPLE_ROWS) if any(row)]
    width = max((len(row) for _number, row in sample), default=0)
    sample = [(number, row + [""] * (width - len(row))) for number, row in sample]
    top = _heading_row([row for _number, row in sample])
    titles = sample[top][1] if top >= 0 else [""] * width
    body = [(number, row) for number, row in sample[top + 1 :] if sum(map(bool, row)) > 1]
    if not body:
        raise Refusal(_("That file has no rows of results: each needs two players and who won."))
    columns = [list(column) for column in zip(*(row for _number, row in body), strict=True)]

    if sheet.is_pgn:
        roles = dict(zip(_PGN_ROLES, range(len(pgn.HEADINGS)), strict=True))
    else:
        if not corrections and any(map(headings.means_doubles, titles)):
            raise _doubles()
        roles = _by_headings(titles, columns)
        _by_cells(roles, titles, columns, strict=not corrections)
    for column, role in corrections.items():
        roles = {other: at for other, at in roles.items() if at != column}
        roles |= {role: column} if role else {}
    return Layout(roles, titles, columns, sample[top + 1][0])


def _doubles() -> Refusal:
    return Refusal(
        _("That looks like doubles, with two players a side. A league takes only one against one.")
    )


def _most(cells: list[str], test: Callable[[str], object], share: float = 0.6) -> bool:
    filled = [cell for cell in cells[:50] if cell]
    return bool(filled) and sum(bool(test(cell)) for cell in filled) >= share * len(filled)


def _is_number(cell: str) -> bool:
    return read_side(cell) is not None


def is_rating(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 9 and LOWEST_RATING <= int(cell) <= HIGHEST_RATING


def _is_value(cell: str) -> bool:
    return _is_number(cell) or bool(outcomes.score_in(cell)) or dates.looks_like_date(cell)


def _heading_row(rows: list[list[str]]) -> int:
    """The last row above the results, or -1."""
    top = rows[:TITLE_ROWS]
    known = [
        0 if any(map(_is_value, row)) else sum(map(bool, map(headings.role_of, row))) for row in top
    ]
    if max(known, default=0) >= 2:
        return known.index(max(known))
    # Unknown headings, or a title: the rows before the first with a number or a recurring name.
    counts: dict[str, int] = {}
    for row in rows:
        for key in set(map(person_key, filter(None, row))):
            counts[key] = counts.get(key, 0) + 1
    usual = sorted(sum(map(bool, row)) for row in rows)[len(rows) // 2] if rows else 0
    for index, row in enumerate(top):
        keys = list(map(person_key, filter(None, row)))
        recurs = any(counts[key] > 1 for key in keys) or 0 < len(keys) - len(set(keys)) < 2
        valued = any(_is_value(cell) or outcomes.is_result(cell) for cell in row)
        if len(keys) > 1 and (recurs or (valued and len(keys) >= min(usual, 3))):
            # Only one full row can be a heading.
            full = [n for n in range(index) if sum(map(bool, top[n])) >= max(usual, 3)]
            return full[0] if len(full) > 1 else index - 1
    return -1


def _by_headings(titles: list[str], columns: list[list[str]]) -> Roles:
    found: dict[Role, list[int]] = {}
    for column, title in enumerate(titles):
        role, cells = headings.role_of(title), columns[column]
        # "P" over numbers is games played. Any other column may be blank for as far as we look.
        if role and not (role is Role.name and (not any(cells) or _most(cells, _is_number))):
            found.setdefault(role, []).append(column)
    for role in Role.player_a, Role.player_b, Role.name:  # beside "Player 1", "Team 1" is a detail
        people = [c for c in found.get(role, []) if not re.search("(?i)team|club", titles[c])]
        found |= {role: people} if people else {}
    # Two columns with one heading, such as "Player" or "Score", are the two sides in order.
    for role in Role.score, Role.points, Role.result:
        if len(found.get(role, [])) == 2 and all(
            _most(columns[c], _is_number) for c in found[role]
        ):
            found[Role.score_a], found[Role.score_b] = ([column] for column in found.pop(role))
    if len(found.get(Role.name, [])) == 2:
        found[Role.player_a], found[Role.player_b] = ([column] for column in found.pop(Role.name))
    elif Role.name in found and Role.player_b in found and Role.player_a not in found:
        found[Role.player_a] = found.pop(Role.name)
    if Role.score_b in found and Role.score_a not in found:
        found[Role.score_a] = found.pop(Role.score, []) or found.pop(Role.points, [])
    if len(dated := found.get(Role.date, [])) > 1 or (dated and titles[dated[0]].lower() == "day"):
        found[Role.date] = [c for c in dated if _most(columns[c], dates.looks_like_date)]
    return {role: at[0] for role, at in found.items() if at}


def _by_cells(roles: Roles, titles: list[str], columns: list[list[str]], *, strict: bool) -> None:
    """Fill in what the headings left open."""

    def free(test: Callable[[str], object]) -> list[int]:
        taken = set(roles.values())
        return [c for c, cells in enumerate(columns) if c not in taken and _most(cells, test)]

    if Role.date not in roles and (dated := free(dates.looks_like_date)):
        roles[Role.date] = dated[0]
    sides = Layout(roles, titles, columns, 0).sides
    if not sides and not (Role.name in roles and roles.keys() & {Role.rating, Role.points}):
        roles.pop(Role.name, None)
        _find_players(
            roles, columns, free(lambda c: not (_is_value(c) or _is_word(c))), strict=strict
        )
        sides = Layout(roles, titles, columns, 0).sides
    if not sides:
        if Role.name in roles and not any(titles):  # a bare list of players
            roles |= zip([Role.rating], free(is_rating), strict=False)
            numbers = free(_is_number)
            roles |= zip([Role.points], numbers if len(numbers) == 1 else [], strict=False)
        return
    if strict and all(_most(columns[side], _PAIRED.search, 0.9) for side in sides):
        raise _doubles()
    for unused in Role.name, Role.rating, Role.points:
        roles.pop(unused, None)
    if Role.score in roles and not roles.keys() & {Role.result, Role.winner}:
        roles[Role.result] = roles.pop(Role.score)
    if not roles.keys() & {Role.result, Role.winner, Role.score_a}:
        _find_result(roles, columns, sides, free)


def _is_word(cell: str) -> bool:
    return len(cell) > 1 and outcomes.is_result(cell)


def _find_players(
    roles: Roles, columns: list[list[str]], texts: list[int], *, strict: bool
) -> None:
    """Two columns that draw on the same names, and never hold the same one in a row."""
    texts = sorted({*texts, *(roles[r] for r in (Role.player_a, Role.player_b) if r in roles)})
    keys = {column: list(map(person_key, columns[column])) for column in texts}

    def fit(pair: tuple[int, int]) -> tuple[bool, int, int]:
        a, b = keys[pair[0]], keys[pair[1]]
        apart = sum(x != y for x, y in zip(a, b, strict=True) if x and y) >= 0.8 * len(a)
        return apart, len(set(a) & set(b)), min(len(set(a)), len(set(b)))

    pairs = {pair: score for pair in combinations(texts, 2) if (score := fit(pair))[0]}
    sharing = {column for pair, score in pairs.items() if score[1] for column in pair}
    if strict and len(sharing) >= 4:
        raise _doubles()
    if pairs:
        roles[Role.player_a], roles[Role.player_b] = max(pairs, key=pairs.__getitem__)
    elif texts and len(set(keys[texts[0]])) == len(keys[texts[0]]):
        roles[Role.name] = texts[0]


def _find_result(
    roles: Roles,
    columns: list[list[str]],
    sides: tuple[int, int],
    free: Callable[[Callable[[str], object]], list[int]],
) -> None:
    a, b = (list(map(person_key, columns[side])) for side in sides)
    for column in free(bool):
        named = [
            person_key(cell) in pair for cell, *pair in zip(columns[column], a, b, strict=True)
        ]
        if sum(named) >= 0.4 * len(named):
            roles[Role.winner] = column
            return
    # A column that only counts up is a game's number or a round.
    numbers = [c for c in free(_is_number) if not _counts_up(columns[c])]
    if scores := free(outcomes.score_in):
        if len(scores) == 1:  # several may be sets, or half time and full time
            roles[Role.result] = scores[0]
    elif words := [c for c in free(outcomes.is_result) if not _most(columns[c], _is_number)]:
        roles[Role.result] = words[0]
    elif len(numbers) == 2:
        roles[Role.score_a], roles[Role.score_b] = numbers
    elif len(numbers) == 1 and _most(
        columns[numbers[0]], lambda c: outcomes.is_result(c) or c == "2"
    ):
        roles[Role.result] = numbers[0]


def _counts_up(cells: list[str]) -> bool:
    values = [read_side(cell) or 0 for cell in cells]
    return (
        len(values) > 3
        and len(set(values)) > 2
        and values in (sorted(values), sorted(values)[::-1])
    )
