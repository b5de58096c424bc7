"""Killing the browser while it saves. The tests do it twice, and benchmarks.phone.kills fifty times."""

import json

from tests.games import TWO_TEAMS

# Each confirmation leaves the browser at once, so that the kill cannot take it too.
_SAVE_FOR_EVER = """async ([games, sides]) => {
    const send = async (method, address, body) => {
        const response = await fetch(address, { method, body: JSON.stringify(body) });
        if (!response.ok) throw new Error(await response.text());
        return response.json();
    };
    for (let table = 5; ; ) {
        const { key } = await send("POST", games, { rules: "classic", sides });
        for (let slot = 0; slot < 8; slot++, table += 5) {
            const [round, side] = [(slot >> 1) + 1, slot % 2];
            const address = `${games}/${key}/rounds/${round}/sides/${side}`;
            await send("PUT", address, { entry: { table }, override: "Test" });
            console.log("confirmed", JSON.stringify([key, round, side, table]));
        }
    }
}"""


def kill_during_saves(phone, seconds):
    """Kills it that long after the first save, and opens it again. Returns the saves that were confirmed."""
    confirmed = []

    def note(message):
        if message.text.startswith("confirmed "):
            confirmed.append(json.loads(message.text.removeprefix("confirmed ")))

    phone.page.on("console", note)
    with phone.page.expect_console_message(lambda message: message.text.startswith("confirmed ")):
        arguments = [f"{phone.host.root}api/v1/games", TWO_TEAMS]
        phone.page.evaluate(f"(given) => {{ ({_SAVE_FOR_EVER})(given) }}", arguments)
    phone.page.wait_for_timeout(seconds * 1000)
    faults = phone.faults
    phone.kill()
    assert not faults
    phone.open()
    phone.visit()
    return confirmed


def lost(phone, confirmed):
    stored = set()
    for key in {key for key, *_ in confirmed}:
        for played in phone.api("GET", f"/games/{key}")[1].get("rounds", []):
            saved = [(side, found) for side, found in enumerate(played["sides"]) if found]
            stored |= {(key, played["number"], side, found["entry"]["table"]) for side, found in saved}
    return [save for save in confirmed if tuple(save) not in stored]
