"""The rules page shows the rules in its address, and the referee agrees with every picture."""

import re
from dataclasses import asdict
from random import Random

import pytest

from tilerummy.rules import GREEK, Position, check, house_rules
from tilerummy.rules.options import CHOICES

# The elements that say under what the figures after them are judged, and the figures.
MARKUP = re.compile(r'<(details|div class="examples"|figure)([^>]*)>')


def page_of(client, options, **params):
    params["option"] = [f"{name}.{value}" for name, value in options.items()]
    return client.get("/rules", params=params).text


def judge_figures(page, rules):
    """Returns how many there were."""
    count, opened = 0, True
    for tag, attributes in MARKUP.findall(page):
        data = dict(re.findall(r'data-(\w+)="([^"]*)"', attributes))
        if tag == "details":
            rules = house_rules("greek", dict([data["option"].split(".")]))
        elif tag == "figure":
            position = Position.parse(data.get("table", ""), data["rack"], opened)
            legal = not check(position, data["after"], rules)
            assert legal == ("example yes" in attributes), (data, rules)
            count += 1
        else:
            opened = "data-unopened" not in attributes
    return count


def test_the_general_page_pictures_the_box_and_each_house_rule(client):
    page = client.get("/rules").text
    assert judge_figures(page, GREEK) == 22
    assert 'class="house-rule"' not in page


def test_the_pictures_hold_under_any_rules(client):
    rng = Random(0)
    for minimum in CHOICES["opening_minimum"]:
        options = {name: rng.choice(values) for name, values in CHOICES.items()}
        options |= {"opening_minimum": minimum}
        options["take_discard"] &= options["discard"]
        assert judge_figures(page_of(client, options), house_rules("greek", options)) >= 12


@pytest.mark.parametrize("option", CHOICES)
def test_every_option_changes_the_words_and_is_marked(client, option):
    # Under penalty points, `match_by_points` would mean nothing.
    before = asdict(house_rules("classic" if option == "match_by_points" else "greek"))
    other = next(value for value in reversed(CHOICES[option]) if value != before[option])
    plain, changed = page_of(client, before), page_of(client, before | {option: other})
    assert (plain.count('class="house-rule"'), changed.count('class="house-rule"')) == (0, 1)
    sections = [re.sub("<h2>.*</h2>", "", p[p.index("<section") :]) for p in (plain, changed)]
    assert sections[0] != sections[1]


def test_a_wrong_address_is_explained_above_the_general_page(client):
    response = client.get("/rules?option=<b>.1")
    assert response.status_code == 400
    assert "There is no option called “&lt;b&gt;”" in response.text
    assert "Where the box is silent" in response.text


def test_the_chosen_preset_names_the_page_even_if_the_other_is_nearer(client):
    page = page_of(client, asdict(GREEK), rules="classic")
    assert "<h1>Classic rules</h1>" in page
    assert 'class="house-rule"' in page


@pytest.mark.parametrize("rearrange", CHOICES["rearrange"])
def test_under_locked_jokers_only_melds_without_one_are_said_to_be_cut(client, rearrange):
    page = page_of(client, {"locked_jokers": True, "rearrange": rearrange})
    assert re.search("that ha(s|ve) no joker", page)
    assert not re.search("any meld and take|rearrange the table", page)
