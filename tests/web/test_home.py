import re


def test_in_set_up_mode_it_leads_on_without_giving_the_token_away(start_server):
    server = start_server(credentials=False)
    status, text = server.get("/")
    assert (status, "register its GitHub App" in text, 'href="/playground"' in text) == (200, True, True)
    assert re.search(r"token=([\w-]+)", server.output)[1] not in text


def test_a_working_server_offers_nothing_that_is_closed(server):
    status, text = server.get("/")
    assert (status, "whyred doctor" in text) == (200, True)
    assert not re.search("/setup|/playground", text)
