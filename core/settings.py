"""A league's choices that do not change what a game is worth."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    member_reports: bool = False
