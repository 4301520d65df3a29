"""What the pages say of the other people at a table is true."""

from playwright.sync_api import expect

from tests.coach.rounds import known_round
from tests.support.people import Person


def test_a_lobby_names_who_is_away_and_seats_a_spectator(visit, server):
    with Person(server, "Ann") as ann, Person(server) as bob:
        table = ann.create("me", "open", "open")
        bob.join(ann.code(table), "Bob")
    page = visit(f"/t/{table}")
    page.get_by_role("button", name="Take a seat").click()
    page.get_by_label("Your name").fill("Cleo")
    with page.expect_navigation():
        page.get_by_label("Your name").press("Enter")
    expect(page.get_by_text("Waiting for the host")).to_be_visible()

    page.context.add_cookies([server.cookie("Ann")])
    page.reload()
    expect(page.get_by_text("Bob and Cleo are away just now.")).to_be_visible()


def test_a_bot_minds_the_right_one_of_two_people_with_one_name(sit, server):
    table = server.deal(seats=("Ann", "Bob", "Cy"), starter=1, preset="classic")
    with Person(server, "Cy") as cy:
        cy.open(table).do("rename", seat=2, name="Bob")
    page = sit(table).page
    for seat in (1, 2):
        page.locator(f".presence [data-seat='{seat}']").click()
    expect(page.get_by_title("a bot is playing")).to_have_count(2)


def test_a_finished_games_invitation_says_so(visit, server):
    order, moves = known_round()
    with Person(server, "Ann") as ann:
        page = visit(f"/join/{ann.code(server.deal(order, ('Ann', 'Bob'), moves))}")
    expect(page.get_by_text("This game is over.")).to_be_visible()
    page.get_by_role("link", name="See the result").click()
    expect(page.locator(".headline")).to_have_text("Ann wins")
