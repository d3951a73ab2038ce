"""Setting a server up and finding players, which lie too many clicks deep for chance."""

from bot.screens.screen import Action


async def find_players(hands):
    """A manager chooses the role. A lobby's host then invites someone, and pings it."""
    world = hands.world
    lobbies = [(place, match) for place, match in hands.tables if match.table.status == "lobby"]
    if not lobbies:
        return
    await hands.command(world.moderator, "hobbit setup", world.homes[0])
    await _choose(hands, Action.SET_UP, "role", world.role)
    channel, match = hands.chance.choice(lobbies)
    seated = world.seated(match)
    hosts = [person for person in seated if person.id == match.people[match.table.host].user]
    guests = [person for person in world.present if person not in seated]
    if hosts and guests and hands.match_in(channel):
        board = hands.board(channel)
        await hands.click(hosts[0], board, board.offers(Action.INVITE)[0])
        await _choose(hands, Action.SEND_INVITES, "", guest := hands.chance.choice(guests))
        await _choose(hands, Action.APPEAL, "")
        for version in hands.eyes.showing(None):
            if f"<@{guest.id}>" in version.text and version.offers(Action.DECLINE):
                await hands.click(guest, version, version.offers(Action.DECLINE)[0])


async def _choose(hands, action, argument, thing=None):
    """On the page that the last step showed, if it has this control."""
    if hands.answer:
        person, page = hands.answer
        for widget in page.offers(action):
            if widget.control.argument == argument:
                chosen = widget._replace(options=(str(thing.id),), least=1) if thing else widget
                await hands.click(person, page, chosen)
