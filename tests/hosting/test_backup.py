from zipfile import ZipFile

import pytest

from tests.harness.processes import wait_until
from tests.harness.server import Server
from tests.hosting import records


def upload(server, name):
    path = server.data / "uploads" / "maps" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_of_a_running_server_restores(request, start_server, tmp_path, database):
    env = {}
    if database == "postgresql":
        env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    server, file = start_server(env=env), tmp_path / "saved.zip"
    server.run(records.add_account, "before")
    upload(server, "before.png").write_bytes(b"cave")
    assert server.cli("backup", file).stderr == ""
    server.run(records.add_account, "after")
    upload(server, "before.png").rename(upload(server, "after.png"))

    assert "Stop it first" in server.cli("restore", file).stderr
    server.stop()
    assert server.cli("restore", file).stderr == ""

    assert server.start().run(records.account_names) == ["before"]
    assert upload(server, "before.png").read_bytes() == b"cave"
    assert not upload(server, "after.png").exists()
    assert list(server.data.glob("replaced-*/uploads/maps/after.png"))


def test_a_backup_moves_a_server_to_an_empty_folder_with_its_key(server, tmp_path):
    server.run(records.add_account, "gm")
    server.cli("backup", tmp_path / "saved.zip")
    moved = Server(tmp_path)
    assert moved.cli("restore", "saved.zip").returncode == 0
    assert moved.run(records.account_names) == ["gm"]
    assert (moved.data / "secret.key").read_text() == (server.data / "secret.key").read_text()


def test_a_bad_file_is_refused_and_nothing_changes(server, tmp_path):
    server.run(records.add_account, "gm")
    server.stop()
    good, cut, other = (tmp_path / name for name in ("good.zip", "cut.zip", "other.zip"))
    server.cli("backup", good)
    cut.write_bytes(good.read_bytes()[:-100])
    with ZipFile(other, "w") as archive:
        archive.writestr("campaign.json", "{}")
    assert "already exists" in server.cli("backup", good).stderr
    assert "damaged" in server.cli("restore", cut).stderr
    assert "not made by `riposte backup`" in server.cli("restore", other).stderr
    assert server.run(records.account_names) == ["gm"]


def test_backing_up_the_wrong_folder_is_an_error(tmp_path):
    assert "There is no database" in Server(tmp_path).cli("backup").stderr


def test_daily_snapshots_rotate_and_rescue_a_ruined_database(server):
    server.run(records.add_account, "gm")
    backups = server.data / "backups"
    backups.mkdir()
    for day in range(1, 8):
        (backups / f"daily-2020-01-0{day}-120000.zip").touch()
    server.restart()
    wait_until(lambda: "Saved" in server.latest_log)
    server.stop()
    kept = sorted(backups.iterdir())
    assert len(kept) == 7
    assert kept[0].name.startswith("daily-2020-01-02")

    (server.data / "riposte.sqlite3").write_bytes(b"ruined" * 1000)
    assert "database cannot be used" in server.cli("serve", "--port", 0).stderr
    assert server.cli("restore", kept[-1]).returncode == 0
    assert server.run(records.account_names) == ["gm"]
