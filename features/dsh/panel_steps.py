"""Steps in a real browser, and requests to the panel's route."""

import re as regex

from playwright.sync_api import expect
from pytest_bdd import then, when
from pytest_bdd.parsers import re

from harness.processes import eventually
from steps import listed

expect.set_options(timeout=30_000)


def visit(page, host):
    """Sign in and dismiss DSH's welcome notice, unless the page is open already."""
    if not page.url.startswith(host.url):
        page.goto(host.login_url)
        page.get_by_role("button", name="Continue").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.get_by_role("textbox").last).to_be_editable()


def panel(page):
    return page.get_by_role("dialog", name="Worktrees")


def trigger(page):
    return page.get_by_role("button", name="Worktrees")


@when(re(r"the user opens the panel(?P<keyboard> with the keyboard)?"))
def _(page, host, keyboard):
    visit(page, host)
    trigger(page).press("Enter") if keyboard else trigger(page).click()


@when(re(r'the user presses "(?P<labels>.+)"'))
def _(page, labels):
    for label in listed(labels):
        panel(page).get_by_role("button", name=label, exact=True).click()


@when(re(r'the user (?:tabs to "(?P<label>.+)" and |types "(?P<text>.+)" and )?hits (?P<key>\w+)'))
def _(page, label, text, key):
    page.keyboard.type(text or "")
    if label:
        wanted = panel(page).get_by_role("button", name=label, exact=True)
        for _ in range(30):
            if wanted.evaluate("button => button === document.activeElement"):
                break
            page.keyboard.press("Tab")
        expect(wanted).to_be_focused()
    page.keyboard.press(key)


@when(re(r'the user says "(?P<text>.+)" in the chat'))
def _(page, host, text):
    visit(page, host)
    page.get_by_role("textbox").last.fill(text)
    page.keyboard.press("Enter")


@when(re(r'the user allows "(?P<text>.+)" in the chat'))
def _(page, text):
    expect(page.get_by_text(regex.compile(f"outside the sandbox.*{regex.escape(text)}"))).to_be_visible()
    page.get_by_role("button", name="Allow once").click()


@when("the system turns dark")
def _(page):
    page.emulate_media(color_scheme="dark")


@then(re(r'the (?P<where>panel|chat) shows "(?P<text>.+)"'))
def _(page, where, text):
    expect(panel(page) if where == "panel" else page.locator("body")).to_contain_text(text)


@then(re(r'the diff of "(?P<name>.+?)"(?: removes "(?P<removed>.+)" and)? adds "(?P<added>.+)"'))
def _(page, name, removed, added):
    file = panel(page).locator("details").filter(has=page.get_by_text(name, exact=True))
    expect(file.locator("tr.wb-add td:last-child")).to_have_text([added])
    expect(file.locator("tr.wb-remove td:last-child")).to_have_text([removed] if removed else [])


@then("the panel holds no image or script")
def _(page):
    expect(panel(page).locator("img, script")).to_have_count(0)


@then(re(r"the panel is (?P<theme>light|dark)"))
def _(page, theme):
    def is_light(name):
        colour = panel(page).evaluate("(element, name) => getComputedStyle(element)[name]", name)
        return int(regex.search(r"\d+", colour)[0]) > 127

    wanted = (theme == "light", theme == "dark")
    eventually(lambda: (is_light("backgroundColor"), is_light("color")) == wanted, f"a {theme} panel")


@then("the panel is closed and its button has the focus")
def _(page):
    expect(panel(page)).to_have_count(0)
    expect(trigger(page)).to_be_focused()


@then(re(r"a handoff request (?P<how>without the cookie|from another origin|from the page) gets (?P<status>\d+)"))
def _(world, host, how, status):
    call = {"action": "worktree", "cwd": str(world.repo), "args": {"verb": "handoff", "id": world.env["JOB"]}}
    origin = "http://elsewhere.invalid" if how == "from another origin" else host.url
    answer = host.send("/api/wb-exec/call", call, cookie=how != "without the cookie", Origin=origin)
    assert answer[0] == int(status), answer
