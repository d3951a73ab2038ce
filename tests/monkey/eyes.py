"""What people can see: every version of every message that the bot has sent."""

from collections import defaultdict
from typing import NamedTuple

from bot.screens.controls import Control
from tests.pseudo import english_in, in_english


class Widget(NamedTuple):
    """An enabled button or select."""

    control: Control
    label: str
    options: tuple[str, ...]  # none for a button
    least: int
    most: int

    @property
    def action(self):
        return self.control.action


class Version(NamedTuple):
    """A message as it stood at one moment."""

    id: int
    channel_id: int
    reader: int | None  # None if it is public
    is_dm: bool
    text: str  # all that can be read in it, labels included, put back into English
    untranslated: tuple[str, ...]  # words
    custom_ids: tuple[str, ...]
    values: tuple[str, ...]  # of its menus
    widgets: tuple[Widget, ...]

    def offers(self, *actions):
        return [widget for widget in self.widgets if widget.action in actions]


class Eyes:
    """Watches SimCord's store, so that even a message which lasts an instant is seen."""

    def __init__(self, world):
        self._world = world
        self._backend = world.club.env.backend
        self._latest = defaultdict(dict)  # by reader, then by message
        self._unread = []
        self.past = defaultdict(list)  # by reader and channel
        for name in ("commit_message", "edit_message"):
            setattr(self._backend, name, self._watching(getattr(self._backend, name)))

    def news(self):
        """The versions that have appeared since the last call."""
        news, self._unread = self._unread, []
        return news

    def exists(self, version):
        return version.id in self._backend.messages.get(version.channel_id, ())

    def showing(self, reader):
        """The messages with controls that are for this reader alone, or public for None."""
        mine = [v for v in self._latest[reader].values() if v.widgets and self.exists(v)]
        # Messages to different places race, so only the order within one place is repeatable.
        return sorted(mine, key=lambda version: (version.is_dm, version.channel_id))

    def _watching(self, write):
        def watched(*arguments, **options):
            message = write(*arguments, **options)
            version = self._version(message)
            self._latest[version.reader][version.id] = version
            self._unread.append(version)
            if version.widgets:
                self.past[version.reader, version.channel_id].append(version)
            return message

        return watched

    def _version(self, message):
        dms = {channel: user for user, channel in self._backend.dm_channels.items()}
        reader = dms.get(message.channel_id)
        if message.is_ephemeral:
            (reader,) = (p.id for p in self._world.people if message.visible_to(p.id))
        parts = [part for row in message.components for part in row["components"]]
        controls = [part for part in parts if part.get("custom_id")]
        text = "\n".join([message.content, *_words([message.embeds, message.attachments, parts])])
        people = self._world.people
        is_chat = any(person.id == message.author_id for person in people)
        return Version(
            message.id,
            message.channel_id,
            reader,
            message.channel_id in dms,
            in_english(text),
            () if is_chat else tuple(english_in(text, [person.name for person in people])),
            tuple(part["custom_id"] for part in controls),
            tuple(option["value"] for part in parts for option in part.get("options", ())),
            tuple(_widget(part, self._world) for part in controls if not part.get("disabled")),
        )


def _words(data):
    if isinstance(data, list):
        for item in data:
            yield from _words(item)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key in ("title", "description", "name", "text", "label", "placeholder"):
                yield str(value or "")
            else:
                yield from _words(value)


def _widget(part, world):
    return Widget(
        Control.parse(part["custom_id"]),
        in_english(part.get("label") or part.get("placeholder") or ""),
        tuple(option["value"] for option in part.get("options", ())) or world.ids_for(part["type"]),
        part.get("min_values", 1),
        part.get("max_values", 1),
    )
