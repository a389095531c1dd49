"""JupyterHub for a class: each pupil signs in with an account of this machine, and lands on the course.

docs/reference/hosting.md says how to install it. Copy this file, and change it to suit your school.
"""

import sysconfig
from pathlib import Path

c = get_config()  # noqa: F821

# Who may sign in: the members of this Unix group.
c.PAMAuthenticator.allowed_groups = {"blooms"}

# Passwords must not cross the network in the clear. To serve other machines, give a certificate and open the address:
#   c.JupyterHub.ssl_cert = "/etc/blooms/certificate.pem"
#   c.JupyterHub.ssl_key = "/etc/blooms/key.pem"
#   c.JupyterHub.bind_url = "https://:443/"
c.JupyterHub.bind_url = "http://127.0.0.1:8000/"

# A server for each pupil, run under the pupil's account, which keeps their progress in their home folder.
c.Spawner.cmd = [str(Path(sysconfig.get_path("scripts")) / "blooms-learn-singleuser")]

# A whole class signs in at the same moment.
c.Spawner.http_timeout = c.Spawner.start_timeout = 300
