"""Every relative link in the docs leads to a file, and to a heading where it names one."""

import re

import pytest

from tests.bot.process import CHECKOUT

PAGES = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *sorted(CHECKOUT.glob("docs/**/*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r'(?:\]\(|src=")([^)"\s]+)', re.sub(r"`[^`\n]*`", "", prose(page)))
    return [link for link in found if not re.match(r"\w+:", link)]


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def broken_links(page):
    return [link for link in links(page) if not resolves(page, link)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(CHECKOUT).as_posix())
def test_every_link_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_heading_or_picture_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `.env` file\n```sh\n# comment\n```\n"
        "[a](#the-env-file) [b](page.md#the-env-file) [c](https://example.com)\n"
        '[d](gone.md) [e](page.md#gone) [f](#comment) <img src="gone.jpg">\n'
    )
    assert broken_links(page) == ["gone.md", "page.md#gone", "#comment", "gone.jpg"]
