"""A club night, run through the API."""

FIRST_NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"]
ONE_ROUND = {"extends": "classic", "game": {"rounds": 1}}


def people(count):
    return [FIRST_NAMES[n % 12] + (f" {'ABCDEFGHIJ'[n // 12]}" if n >= 12 else "") for n in range(count)]


class ClubNight:
    def __init__(self, client, group_key, players=8, **body):
        self.client, self.group_key = client, group_key
        body = {"name": "Tuesday", "rules": ONE_ROUND, "players": people(players)} | body
        made = client.post(f"/api/v1/groups/{group_key}/nights", json=body)
        assert made.status_code == 201, made.json
        self.id, self.api = made.json["id"], made.headers["Location"]
        self.page = f"/h/{group_key}/nights/{self.id}"

    def read(self, **query):
        return self.client.get(self.api, query_string=query).json

    def post(self, action, **request):
        return self.client.post(f"{self.api}/{action}", **request)

    def draw(self):
        drawn = self.post("sittings")
        assert drawn.status_code == 201, drawn.json
        return self.tables

    @property
    def tables(self):
        return self.read()["sittings"][-1]["tables"]

    def game(self, table):
        return self.client.get(f"/api/v1/games/{table['key']}").json

    def save(self, key, number, side, points, replaces=None):
        body = {"entry": {"adjustment": points}, "override": "Agreed", "replaces": replaces}
        return self.client.put(f"/api/v1/games/{key}/rounds/{number}/sides/{side}", json=body)

    def score_round(self, table, number=1):
        """The first side wins, and a later table scores more."""
        for side in range(len(table["sides"])):
            assert (
                self.save(table["key"], number, side, 1000 * table["number"] - 100 * side).status_code == 200
            )

    def play(self):
        tables = self.draw()
        for table in tables:
            self.score_round(table)
        return tables
