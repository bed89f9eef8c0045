"""The manifests pass a real API server's strict dry run, and their commands make a working farm.

No container runs. The server needs kube-apiserver, kubectl and etcd on the PATH, such as those of
conda-forge's kubernetes-server, kubernetes-client and etcd.
"""

import shutil
import sys

from isolation import isolate, until

if not all(map(shutil.which, ("kube-apiserver", "kubectl", "etcd"))):
    print("SKIPPED kubernetes.py: it needs kube-apiserver, kubectl and etcd")
    sys.exit(0)
isolate("deployment")

import base64  # noqa: E402
import os  # noqa: E402
import secrets  # noqa: E402
import subprocess  # noqa: E402
import urllib.request  # noqa: E402

import yaml  # noqa: E402
from harness import BUILD, SOURCE, WORK, finish, playfarm, run  # noqa: E402
from verdict import check  # noqa: E402
from workload import local_bytes, write_matrix  # noqa: E402

TOKEN = secrets.token_hex()
KUBECTL = ["kubectl", "--kubeconfig=/dev/null", "--cache-dir=cache", f"--token={TOKEN}",
           "--server=https://127.0.0.1:6443", "--certificate-authority=certs/apiserver.crt"]


def daemon(*words):
    subprocess.Popen(words, cwd=WORK, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def kubectl(*words, text=None):
    return subprocess.run([*KUBECTL, *words], cwd=WORK, input=text, text=True, capture_output=True)


def start_api_server():
    (WORK / "tokens").write_text(f"{TOKEN},admin,1,system:masters\n")
    run("openssl", "genrsa", "-out", "accounts.key", "2048")
    daemon("etcd")
    daemon(*"""kube-apiserver --etcd-servers=http://127.0.0.1:2379 --bind-address=127.0.0.1
        --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --cert-dir=certs
        --token-auth-file=tokens --service-cluster-ip-range=10.96.0.0/24
        --service-account-key-file=accounts.key --service-account-signing-key-file=accounts.key
        --service-account-issuer=test""".split())
    until("the API server is ready", lambda: kubectl("get", "--raw=/readyz").returncode == 0, 120)
    until("the namespace is labelled", lambda: kubectl(
        "label", "namespace", "default", "pod-security.kubernetes.io/warn=restricted").stdout)


def dry_run(manifests):
    return kubectl("apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors",
                   "-f", "-", text=manifests)


def start_pod(pod, secret_data):
    """Runs a pod's command as a plain process, with a folder in place of each volume."""
    container = pod["containers"][0]
    root = WORK / container["name"]
    command = [word.replace("playfarm-coordinator:", "127.0.0.1:").replace("=/", f"={root}/")
               for word in container["command"]]
    for mount in container["volumeMounts"]:
        folder = root / mount["mountPath"][1:]
        folder.mkdir(parents=True)
        for volume in pod["volumes"]:
            if volume["name"] == mount["name"] and "secret" in volume:
                for name, data in secret_data[volume["secret"]["secretName"]].items():
                    (folder / name).write_bytes(base64.b64decode(data))
    daemon(BUILD / command[0], *command[1:])
    return container


def check_commands(objects):
    secret_data = {item["metadata"]["name"]: item["data"] for item in objects if "data" in item}
    containers = {item["kind"]: start_pod(item["spec"]["template"]["spec"], secret_data)
                  for item in objects if "template" in item.get("spec", {})}
    write_matrix(WORK / "matrix.yaml", cpu_seconds=0.5)
    playfarm("submit", "matrix.yaml", "-o", "farm.h5", "--connect=tcp://127.0.0.1:7700",
             "--key=manifests/keys/client.key", "--coordinator-key=manifests/keys/coordinator.pub",
             "--patience=30")
    check("kubernetes: the pods' commands give a local run's bytes",
          (WORK / "farm.h5").read_bytes() == local_bytes("matrix.yaml"))
    coordinator = containers["StatefulSet"]
    ports = {port["name"]: port["containerPort"] for port in coordinator["ports"]}
    probe = coordinator["livenessProbe"]["httpGet"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    answer = direct.open(f"http://127.0.0.1:{ports[probe['port']]}{probe['path']}", timeout=10)
    check("kubernetes: the probe is answered", answer.status == 200)


shutil.copytree(SOURCE / "deploy/kubernetes", WORK / "manifests",
                ignore=shutil.ignore_patterns("keys"))
os.mkdir(WORK / "manifests/keys")
playfarm("keygen", *(f"manifests/keys/{name}" for name in ("coordinator", "worker", "client")))
manifests = run("kubectl", "kustomize", "manifests").stdout
start_api_server()

verdict = dry_run(manifests)
print(verdict.stderr, end="")
check("kubernetes: strict dry run, under the restricted policy",
      verdict.returncode == 0 and verdict.stdout.count("(server dry run)") == 5)
check("kubernetes: a misspelt field would be caught",
      "unknown field" in dry_run(manifests.replace("livenessProbe", "livenesProbe")).stderr)
check("kubernetes: running as root would be caught",
      "runAsNonRoot" in dry_run(manifests.replace("Root: true", "Root: false")).stderr)
check_commands(list(yaml.safe_load_all(manifests)))
finish()
