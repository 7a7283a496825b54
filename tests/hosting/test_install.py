import pytest

from tests.harness.installs import install_from_git


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_its_pages_and_static_files(
    request, source, tmp_path, start_server, new_person
):
    if source == "wheel":
        riposte = request.getfixturevalue("installed_wheel")
    else:
        riposte = install_from_git(tmp_path)
    server = start_server(riposte=riposte, data=tmp_path / "data")
    page = new_person(server)
    assert page.goto(server.setup_path).ok
    assert page.evaluate("document.styleSheets[0].cssRules.length") > 0
    assert server.request("/healthz").status == 200
    assert "restore" in server.cli("--help").stdout
