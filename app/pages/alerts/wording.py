"""An alert's words. A notification shows them as plain text, so nothing here is escaped."""

from babel.dates import format_timedelta

from ... import clock
from ...players.alerts.kinds import Alert, AlertKind
from ...rooms.model.room import Room
from ..i18n import preferred, translations
from ..wording import seat_name


def notification(alert: Alert, language: str) -> tuple[str, str]:
    """The title, and a body that tells this game from the reader's others."""
    locale, room = preferred(language), alert.room
    others = ", ".join(seat_name(seat, locale) for seat in room.seats if seat not in alert.own)
    _ = translations(locale).gettext
    facts = [others and _("With: %(names)s") % {"names": others}]
    if alert.kind in (AlertKind.TURN, AlertKind.CLOCK, AlertKind.NUDGE):
        facts += _of_a_turn(room, locale)
    elif alert.kind is AlertKind.ENDED:
        facts = _scores(room, locale)
    return _title(alert, locale), " · ".join(filter(None, facts))


def _title(alert: Alert, locale: str) -> str:
    room, _ = alert.room, translations(locale).gettext
    match alert.kind:
        case AlertKind.TURN if len(alert.own) > 1 and room.to_move:  # they share this device
            return _("Your turn, %(name)s") % {"name": room.to_move.name}
        case AlertKind.TURN:
            return _("Your turn")
        case AlertKind.CLOCK:
            return _("Your time is nearly up")
        case AlertKind.NUDGE:
            nudger = room.seat(room.nudges[-1][1])
            return _("%(name)s is waiting for your move") % {"name": seat_name(nudger, locale)}
        case AlertKind.STARTED:
            return _("Your game has started")
        case AlertKind.ENDED:
            return _("Your game has ended")
        case AlertKind.REMATCH if room.game:
            return _("A rematch has begun")
        case AlertKind.REMATCH:
            asker = seat_name(room.seat(room.acting_host), locale)
            return _("%(name)s wants a rematch") % {"name": asker}
        case AlertKind.CIRCLE:
            return _("%(circle)s: the next game is open") % {"circle": alert.circle}


def _of_a_turn(room: Room, locale: str) -> list[str]:
    _ = translations(locale).gettext
    facts = []
    if room.game and room.turn and room.game.round:  # a duel begins with a round 0
        facts.append(_("Round %(round)d") % {"round": room.game.round})
    else:
        facts.append(_("The game has started"))
    if room.deadline:
        # With this threshold 36 hours are not "2 days", which would promise too much.
        left = format_timedelta(
            max(1, int(room.deadline - clock.now())), threshold=3, locale=locale
        )
        facts.append(_("Time left: %(time)s") % {"time": left})
    return facts


def _scores(room: Room, locale: str) -> list[str]:
    """The winner first."""
    if not (game := room.game):
        return []
    return [
        f"{seat_name(room.seat(room.order[number]), locale)} {game.players[number].score.total}"
        for number in game.ranking or ()
    ]
