"""A tournament's standings, its finalists and its champions."""

from engine.model.tournament import scoring
from engine.model.tournament.scoring import Merit
from engine.model.tournament.state import Tournament


def standings(tournament: Tournament) -> dict[int, Merit]:
    """By player, the best first, from the rounds before the final."""
    rounds = tournament.rounds[: tournament.length]
    merit = scoring.merits(sitting.scores for one in rounds for sitting in one)
    by_lot = [entrant.player for entrant in tournament.entrants]
    return {player: merit[player] for player in scoring.ranked(by_lot, merit)}


def contenders(tournament: Tournament) -> list[int]:
    """Those who remain, the best first."""
    remaining = tournament.remaining
    return [player for player in standings(tournament) if player in remaining]


def champions(tournament: Tournament) -> tuple[int, ...]:
    """Once it has ended. The standings settle a level final, but no lot gives a title."""
    final, players = tournament.final, contenders(tournament)
    if final is None:
        return tuple(players)  # whoever is left alone
    if final.verdict == "voided":
        return ()
    merit = standings(tournament)
    claims = {
        player: (points, merit[player])
        for player, points in final.scores.items()
        if player in players and player not in final.forfeits
    }
    return tuple(player for player, claim in claims.items() if claim == max(claims.values()))
