"""One line of a room's chat: what someone said, or a notice in the reader's language."""

from markupsafe import Markup

from ...rooms.model.messages import Kind, Message
from ..i18n import N_, translations
from ..templating import isolated, render

NOTICES = {
    Kind.HINT: N_("%(name)s takes a hint."),
    Kind.HANDED_OVER: N_("%(name)s hands a seat to a bot: %(seat)s."),
    Kind.TOOK_BACK: N_("%(name)s is back, and takes over from the bot."),
    Kind.LINK_ISSUED: N_("%(name)s makes a new link to a seat: %(seat)s."),
    Kind.LINK_USED: N_("%(name)s is here on a new device, by the host’s link."),
    Kind.RECLAIMED: N_("%(name)s takes the seat back. The host’s link to it no longer works."),
    Kind.NEW_HOST: N_("%(name)s is now the host."),
    Kind.VOTED_TO_END: N_("%(name)s votes to end the game."),
    Kind.ENDED: N_("The game has been ended early."),
}
_OWN_SEAT = N_("%(name)s lets a bot play for a while.")


def line(message: Message, locale: str) -> Markup:
    notice = None
    if message.kind is not Kind.CHAT:
        own = message.kind is Kind.HANDED_OVER and message.text == message.name
        sentence = translations(locale).gettext(_OWN_SEAT if own else NOTICES[message.kind])
        names = {"name": isolated(message.name), "seat": isolated(message.text)}
        notice = Markup.escape(sentence) % names
    return render("room/chat_line.html", locale, message=message, notice=notice)
