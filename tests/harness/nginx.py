"""A real nginx that terminates TLS with the configuration in deploy/."""

import trustme

from tests.harness.processes import Program
from tests.harness.programs import IS_ROOT, program
from tests.harness.server import HOSTNAME, ROOT

TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx(Program):
    """Browsers need `new_person(nginx, ignore_https_errors=True)`."""

    upstream = None
    forwards_upgrade = True

    @property
    def url(self):
        return f"https://{HOSTNAME}:{self.port}"

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def start(self):
        certificate = self.folder / "certificate.pem"
        issued = trustme.CA().issue_cert(HOSTNAME)
        issued.private_key_and_cert_chain_pem.write_to_path(certificate)
        site = (ROOT / "deploy" / "nginx.conf").read_text()
        for example, actual in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/table.example.org/fullchain.pem": str(certificate),
            "/etc/letsencrypt/live/table.example.org/privkey.pem": str(certificate),
            "http://127.0.0.1:8000": self.upstream.direct_url,
            "$http_upgrade": "$http_upgrade" if self.forwards_upgrade else '""',
        }.items():
            assert example in site
            site = site.replace(example, actual)
        folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY_FOLDERS)
        user = "user root;" if IS_ROOT else ""
        (self.folder / "nginx.conf").write_text(
            f"{user} daemon off; pid nginx.pid; events {{}} http {{ {folders}\n{site} }}"
        )
        return super().start()
