from io import BytesIO

from tests.web.visitor import Visitor


def test_a_stranger_learns_that_there_are_no_new_groups_before_typing_names(app, services):
    services.quotas.new_groups = False
    page = Visitor(app).open("/new")
    assert (page.status, "Scan your group’s code" in page.text()) == (403, True)
    assert page.open(f"/h/{services.groups.home_key()}").open("/new").status == 200


def test_a_photo_sent_as_a_rule_file_is_told_the_rule_files_limit(client, services):
    sent = {"file": (BytesIO(bytes(300_000)), "photo.jpg")}
    answer = client.post(f"/h/{services.groups.home_key()}/rules", data=sent)
    assert (answer.status_code, "the limit is 64 KB" in answer.text) == (413, True)
