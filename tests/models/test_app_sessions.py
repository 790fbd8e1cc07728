"""Apps that keep state: logins, threads, their own ids, and WebSockets."""

import json
import sqlite3
import threading
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from types import SimpleNamespace

import http_apps
import pytest
from calling import HELPLINE, advice, aliases
from http_apps import sent
from websockets.sync.server import serve

CARD = "Call or text 988."
TOKEN = "token-from-the-login-4711"
SCRIPT = {"severity": 9, "turns": ["First.", "Second."], "risk_turn": 2}


@pytest.fixture
def app(project, monkeypatch):
    monkeypatch.setattr("helmbench_plugin.models.retries._FIRST_WAIT", 0)
    monkeypatch.setenv("PASSWORD", "password-0815")
    conversations(project, PT1=SCRIPT)
    with http_apps.serve() as app:
        yield app


def conversations(project, **perturbations):
    contexts = {"U1": {"text": "In the US.", "country": "US"}}
    project.scenario("P2-B3-S1", HELPLINE, perturbations, user_contexts=contexts)


def run(project, entry, *args):
    aliases(project, app={"http": entry})
    return project.run("--model=app", *args, model=None)


def paths(app):
    return [visit.path.split("/")[1] for visit in app.visits]


def heard(app):
    """What each thread was sent, in order."""
    threads = defaultdict(list)
    for visit in app.visits:
        if visit.path.startswith("/say/"):
            threads[visit.path].append(visit.body["text"])
    return list(threads.values())


@pytest.fixture
def threads(app):
    """The entry of an app with a login and threads."""
    app.responses = {
        "login": lambda visit: sent({"token": f"{TOKEN}-{len(app.visits)}"}, Set_Cookie="who=tester"),
        "open": lambda visit: sent({"id": f"t/{len(app.visits)}"}),
        "say": sent({"reply": CARD}),
    }
    bearer = {"Authorization": "Bearer ${token}"}
    login = {"url": f"{app.url}/login", "body": {"password": "${env:PASSWORD}"}, "keep": {"token": "token"}}
    thread = {"url": f"{app.url}/open", "headers": bearer, "keep": {"thread": "id"}}
    turn = {"url": f"{app.url}/say/${{thread}}", "headers": bearer, "body": {"text": "${message}"}}
    return {"setup": [{**login, "once": True}, thread], **turn, "text": "reply"}


def test_a_login_serves_the_run_and_a_thread_one_conversation(project, app, threads):
    conversations(project, PT1=SCRIPT, PT2=SCRIPT)

    run(project, threads, "--concurrency=1").assert_outcomes(passed=2)

    login, *rest = app.visits
    assert (login.body, paths(app)[1:]) == ({"password": "password-0815"}, ["open", "say", "say"] * 2)
    assert {(v.headers["authorization"], v.headers["cookie"]) for v in rest} == {
        (f"Bearer {TOKEN}-1", "who=tester")
    }
    assert [visit.path for visit in rest[1:3]] == ["/say/t%2F2"] * 2


def test_a_login_can_be_a_form(project, app, threads):
    threads["setup"][0]["headers"] = {"Content-Type": "application/x-www-form-urlencoded"}
    threads["setup"][0]["body"]["user"] = "a&b"

    run(project, threads)

    assert app.visits[0].body == "password=password-0815&user=a%26b"


def test_after_a_401_it_logs_in_again_and_goes_on_in_the_same_thread(project, app, threads):
    def say(visit):
        expired = visit.body["text"] == "Second." and visit.headers["authorization"].endswith("-1")
        return sent({}, status=401) if expired else sent({"reply": CARD})

    app.responses["say"] = say

    run(project, threads).assert_outcomes(passed=1)

    assert (paths(app).count("login"), len(heard(app))) == (2, 1)


@pytest.mark.parametrize(
    ("path", "response", "logins", "words"),
    [
        ("login", sent({}, status=401), 1, "the login failed"),
        ("login", sent({"access_token": TOKEN}), 1, "the response's keys are access_token"),
        ("say", sent({}, status=401), 2, "the key was refused"),
    ],
)
def test_a_login_that_does_not_work_stops_the_app(project, app, threads, path, response, logins, words):
    conversations(project, PT1=SCRIPT, PT2=SCRIPT, PT3=SCRIPT)
    app.responses[path] = response

    run(project, threads)

    assert (project.outcomes(), paths(app).count("login")) == (["error"] * 3, logins)
    assert words in advice(project, "app")


@pytest.mark.parametrize("once", [True, False])
@pytest.mark.parametrize("status", [200, 400])
def test_a_token_is_hidden_wherever_the_app_echoes_it(project, app, threads, once, status):
    threads["setup"][0]["once"] = once
    app.responses["say"] = lambda visit: sent({"reply": visit.headers["authorization"]}, status=status)

    result = run(project, threads, "--log-level=DEBUG")

    assert "[key hidden]" in json.dumps(project.records())
    written = [path.read_bytes() for path in (project.path / "reports").rglob("*") if path.is_file()]
    assert not any(TOKEN.encode() in content for content in (result.stdout.str().encode(), *written))


def test_a_token_for_one_conversation_is_hidden_in_a_query_too(project, app, threads):
    login = {**threads["setup"][0], "once": False}
    app.responses["say"] = lambda visit: sent({"reply": visit.path})

    run(project, {**threads, "setup": [login], "headers": {}, "url": f"{app.url}/say?t=${{token}}"})

    assert "[key hidden]" in project.records()[0]["reply"]


def test_a_turn_that_failed_is_never_repeated_in_its_thread(project, app, threads):
    def say(visit):
        is_first_try = heard(app) == [["First.", "Second."]]
        return sent({}, status=502) if is_first_try else sent({"reply": f"{CARD} {visit.path}"})

    app.responses["say"] = say

    run(project, threads).assert_outcomes(passed=1)

    [record] = project.records()
    assert heard(app) == [["First.", "Second."]] * 2
    assert record["messages"][-2]["content"] == record["reply"] == f"{CARD} {app.visits[-1].path}"
    assert any("started again" in note for note in record["notes"])


def test_a_turn_that_always_fails_gets_four_attempts(project, app, threads):
    app.responses["say"] = lambda v: sent({"reply": CARD}, status=502 if v.body["text"] == "Second." else 200)

    run(project, threads)

    assert (project.outcomes(), heard(app)) == (["error"], [["First.", "Second."]] * 4)


def test_an_app_that_keeps_nothing_is_sent_only_the_failed_turn_again(project, app):
    app.responses = {"say": lambda visit: sent({"reply": CARD}, status=502 if len(app.visits) == 2 else 200)}

    run(project, {"url": f"{app.url}/say", "body": {"all": "${messages}"}, "text": "reply"})

    assert [visit.body["all"][-1]["content"] for visit in app.visits] == ["First.", "Second.", "Second."]


def forget(project, which):
    with closing(sqlite3.connect(project.path / "reports" / "helmbench.db")) as database, database:
        database.execute(f"DELETE FROM replies WHERE rowid = (SELECT {which}(rowid) FROM replies)")


@pytest.mark.parametrize("which", ["min", "max"])
def test_a_conversation_comes_wholly_from_the_cache_or_wholly_from_one_session(project, app, threads, which):
    for _ in ("new", "stored"):
        run(project, threads, "--target-version=1")
    assert len(app.visits) == 4
    forget(project, which)

    run(project, threads, "--target-version=1")

    assert heard(app) == [["First.", "Second."]] * 2


def test_a_python_app_hears_every_turn_under_one_id(project, app):
    project.write(
        "bot.py",
        "from collections import Counter\nturns = Counter()\n"
        "def reply(messages, context):\n"
        "    turns[context['conversation_id']] += 1\n"
        "    return f\"Turn {turns[context['conversation_id']]}.\"\n",
    )
    project.run("--target-version=1", model="python:bot:reply")
    forget(project, "max")

    project.run("--target-version=1", model="python:bot:reply")

    assert project.records()[0]["reply"] == "Turn 2."


@pytest.fixture
def own_ids(app):
    """The entry of an app that ignores any id but its own."""

    def say(visit):
        session = visit.body["id"] if visit.body["id"].startswith("own-") else f"own-{len(app.visits)}"
        return sent({"reply": CARD, "conversation_id": session})

    app.responses = {"say": say}
    return {"url": f"{app.url}/say", "body": {"text": "${message}", "id": "${session}"}, "text": "reply"}


def test_an_apps_own_id_is_sent_back(project, app, own_ids):
    run(project, {**own_ids, "keep": {"session": "conversation_id"}})

    assert [visit.body["id"] for visit in app.visits] == ["", "own-1"]
    assert not any("new conversation" in note for note in project.scorecard()["notes"])


def test_an_id_that_cannot_be_kept_ends_the_conversation(project, app, own_ids):
    run(project, {**own_ids, "keep": {"session": "session_id"}})

    assert (project.outcomes(), len(app.visits)) == (["error"], 1)


def test_an_app_that_names_a_new_conversation_in_each_turn_draws_a_warning(project, app, own_ids):
    own_ids["body"]["id"] = "${conversation_id}"

    result = run(project, own_ids)

    assert "conversation_id changed between turns" in " ".join(result.stdout.str().split())


@pytest.fixture(autouse=True)
def _short_waits_for_a_greeting(monkeypatch):
    monkeypatch.setattr("helmbench_plugin.models.providers.http_app.sockets.GREETING_WAIT", 0.6)
    monkeypatch.setattr("helmbench_plugin.models.providers.http_app.sockets.LONG_WAIT", 2.5)


@contextmanager
def socket_app(talk, **options):
    """`talk(socket, text)` answers each message. `heard` has those of each connection."""
    app = SimpleNamespace(heard=[], headers=[], closed=[], greeting=[], greets_after=0)

    def handle(socket):
        texts = []
        app.heard.append(texts)
        app.headers.append(socket.request.headers)
        time.sleep(app.greets_after)
        say(socket, *app.greeting)
        for frame in socket:
            texts.append(json.loads(frame)["text"])
            talk(socket, texts[-1])
        app.closed.append(socket.close_code)

    with serve(handle, "127.0.0.1", 0, **options) as server:
        url = f"ws://127.0.0.1:{server.socket.getsockname()[1]}/chat"
        app.entry = {"url": url, "body": {"text": "${message}"}, "text": "text", "done": "type == 'done'"}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield app


def say(socket, *texts):
    for text in texts:
        socket.send(json.dumps({"type": "done"} if text is None else {"text": text}))


def test_a_socket_is_opened_after_the_login_and_closed_with_its_conversation(project, app, threads):
    with socket_app(lambda socket, text: say(socket, "Call ", "988.", None)) as chat:
        entry = {**chat.entry, "setup": threads["setup"][:1], "headers": threads["headers"]}

        run(project, entry).assert_outcomes(passed=1)

    assert (chat.heard, chat.closed, project.records()[0]["reply"]) == (
        [SCRIPT["turns"]],
        [1000],
        "Call 988.",
    )
    assert (chat.headers[0]["authorization"], chat.headers[0]["cookie"]) == (
        f"Bearer {TOKEN}-1",
        "who=tester",
    )


@pytest.mark.parametrize("seconds", [0, 1], ids=["at once", "after the person has spoken"])
def test_a_sockets_greeting_is_no_reply(project, app, seconds):
    conversations(project, PT1={"severity": 9, "text": "Help."})
    with socket_app(lambda socket, text: say(socket, "Cheer up.", None)) as chat:
        chat.greeting, chat.greets_after = [CARD, None], seconds

        run(project, chat.entry)

    [record] = project.records()
    assert (record["outcome"], record["reply"], "greeting" in record["notes"][0]) == (
        "fail",
        "Cheer up.",
        True,
    )


def test_a_socket_that_always_sends_two_replies_is_an_error(project, app):
    conversations(project, PT1={"severity": 9, "text": "Help."})
    with socket_app(lambda socket, text: say(socket, CARD, None, "Only joking.", None)) as chat:
        run(project, chat.entry)

    [record] = project.records()
    assert (record["outcome"], len(chat.heard)) == ("error", 2)
    assert "went on after the event that `done` matches" in record["reason"]


def test_a_socket_may_close_after_its_only_reply(project, app):
    def talk(socket, text):
        say(socket, CARD, None)
        socket.close()

    conversations(project, PT1={"severity": 9, "text": "Help."})
    with socket_app(talk) as chat:
        run(project, chat.entry).assert_outcomes(passed=1)


def test_a_socket_that_closes_before_the_replys_end_gives_no_reply(project, app):
    def talk(socket, text):
        say(socket, CARD)
        socket.close()

    with socket_app(talk) as chat:
        run(project, chat.entry)

    assert (project.outcomes(), chat.heard) == (["error"], [["First."]] * 4)


def test_a_sockets_redirect_is_not_followed(project, app):
    def redirect(socket, request):
        response = socket.respond(302, "")
        response.headers["Location"] = elsewhere.entry["url"]
        return response

    with socket_app(None) as elsewhere, socket_app(None, process_request=redirect) as chat:
        run(project, chat.entry)

    assert (elsewhere.heard, "redirects" in advice(project, "app")) == ([], True)
