"""A tournament's messages that notify: the check-in, each table's players, and the champion."""

from bot.scenes.poster import Portrait, Poster
from bot.screens.markup import as_label, moment
from bot.screens.names import pictured_names
from bot.screens.reader import Reader
from bot.screens.registry import SCREENS
from bot.screens.screen import Picture, Screen
from bot.screens.tournament import words
from bot.screens.tournament.board import verdict
from bot.screens.tournament.words import Verb
from engine.model.tournament.state import Tournament, TournamentView


def to_check_in(reader: Reader, seen: TournamentView) -> Screen:
    tournament = seen.tournament
    awaited = (entrant.player for entrant in tournament.entrants if not entrant.checked_in)
    named, pings = words.mentions(seen, awaited)
    text = reader.text(
        "The tournament starts {when}. Press **Check in** before then to get a seat.",
        when=moment(tournament.starts_at or 0),
    )
    check_in = words.button(reader.text("Check in"), tournament.id, Verb.JOIN, "primary")
    return Screen(f"{text}\n{' '.join(named)}", None, ((check_in,),), pings=pings)


def to_table(reader: Reader, seen: TournamentView, url: str, round_: int, number: int) -> Screen:
    """A mention also puts the thread in its reader's list."""
    tournament = seen.tournament
    named, pings = words.mentions(seen, tournament.rounds[round_ - 1][number].players)
    # Translators: {round} is "The final", or such as "Round 1 of 3".
    text = reader.plural(
        "🏆 **{round}**: {names}, your game has begun here.",
        "🏆 **{round}**: {names}, your game has begun here.",
        len(named),
        round=words.round_name(reader, tournament, round_),
        names=named,
    )
    return Screen(text, None, ((words.standings_link(reader, url),),), pings=pings)


def champion(reader: Reader, seen: TournamentView, url: str) -> Screen:
    tournament = seen.tournament
    lines = [f"### {words.title(reader, tournament)}", verdict(reader, seen)]
    rows = ((words.standings_link(reader, url),),)
    if not tournament.champions:
        return Screen("\n".join(lines), None, rows)
    final, champions = tournament.final, tournament.champions
    if final is None or final.verdict == "bye":
        lines.append(reader.text("Nobody else was left to play."))
    elif [*final.points].count(final.scores[champions[0]]) > len(champions):
        lines.append(reader.text("The final was level, so the earlier rounds decided it."))
    named, pings = words.mentions(seen, champions)
    if named:
        lines.append(
            reader.plural(
                "{names}, your name goes into the hall of fame.",
                "{names}, your names go into the hall of fame.",
                len(named),
                names=named,
            )
        )
    return Screen("\n".join(lines), None, rows, picture=_picture(reader, seen), pings=pings)


def _picture(reader: Reader, seen: TournamentView) -> Picture:
    tournament, screens = seen.tournament, SCREENS[seen.tournament.game_id]
    champions = tournament.champions
    figures = [_last_figure(tournament, player) for player in champions]
    drawn = pictured_names(
        [seen.people[player].name for player in champions],
        [reader.text(screens.figures[figure]) for figure in figures],
    )
    portraits = (Portrait(*it, crowned=True) for it in zip(figures, drawn, strict=True))
    title = reader.text(screens.title)
    subtitle = reader.plural("Tournament champion", "Tournament champions", len(champions))
    # Translators: it describes the champions' picture. Word it to fit any gender.
    alt = reader.text(
        "{game}. {subtitle}, crowned: {names}.",
        game=title,
        subtitle=subtitle,
        names=[as_label(name) for name in drawn],
    )
    return Picture(Poster(tournament.game_id, title, tuple(portraits), subtitle), alt)


def _last_figure(tournament: Tournament, player: int) -> str:
    seats = [it.players.index(player) for it in tournament.sittings() if player in it.players]
    return tournament.game.figures[seats[-1] if seats else 0]
