"""Operations on a league. Each runs inside one transaction: load, ask core, save."""
