import pytest

from bot.screens.controls import Control, tagged
from bot.screens.screen import Action, Button, Link, Select
from engine.model.table import Options, Table, new_tag


@pytest.mark.parametrize("argument", ["", "go:B2", "a::b:", "é 🧙"])
def test_every_control_survives_the_trip_through_its_custom_id(argument):
    for action in Action:
        for table, tag in [(new_tag(), new_tag()), ("", "")]:
            control = Control(table, action, tag, argument)
            assert Control.parse(control.custom_id) == control


def test_a_button_that_is_already_posted_keeps_its_meaning():
    assert Control.parse("h:ab12:m:cd34:bid:0") == Control("ab12", Action.MOVE, "cd34", "bid:0")


def test_no_action_that_may_be_in_a_posted_button_is_dropped_or_respelt():
    renamed = {"MOVE": "m", "ADD_AI": "ai", "LEADERBOARD": "board", "HALL_OF_FAME": "fame"}
    renamed |= {"PRACTICE": "practice", "PRACTICE_OPTIONS": "drill", "PRACTISE_AS": "begin"}
    renamed |= {"SEND_INVITES": "guests", "TAKE_UP": "come", "LIFT_DECLINE": "lift"}
    renamed |= {"SET_UP": "setup"}
    plain = (
        "invite restrict appeal decline "
        "order missed games "
        "pick answer hand help more back join leave start settings set pause resume resign end "
        "ask thread hint log rules rematch history story review record void privacy forget "
        "cancel agree oppose accept length position page daily share learn"
        " tournament organise"
    )
    posted = renamed | {value.upper(): value for value in plain.split()}
    assert posted == {action.name: action.value for action in Action}


@pytest.mark.parametrize("custom_id", ["", "h", "::::", "h:t:m:tag", "x:t:m:tag:", "h:t:fly:tag:"])
def test_a_made_up_custom_id_is_no_control(custom_id):
    assert Control.parse(custom_id) is None


def test_an_advance_answer_is_tied_to_the_round_and_a_move_to_the_decision():
    table = Table("t", 1, 2, "quest", Options(), [], 1, 0, decision_tag="now", round_tag="round")
    link = Link("Go", "https://example.com")
    buttons = (Button("Bid", Action.MOVE), Button("Pass", Action.ANSWER), link)

    (move, answer, same_link), select = tagged([buttons, Select("Dice", Action.PICK, ())], table)

    assert (move.tag, answer.tag, select.tag, same_link) == ("now", "round", "now", link)
