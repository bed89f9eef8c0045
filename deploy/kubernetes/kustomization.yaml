# A coordinator and its workers. Make keys in ./keys first; see docs/cluster.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - coordinator.yaml
  - workers.yaml

images:
  - name: playfarm
    newName: playfarm
    newTag: 0.1.0

# Names stay fixed, so a changed list reaches the running coordinator without a restart.
generatorOptions:
  disableNameSuffixHash: true

secretGenerator:
  - name: playfarm-coordinator-keys
    files:
      - keys/coordinator.key
      - workers=keys/worker.pub
      - clients=keys/client.pub
      # - builders=keys/builder.pub
  - name: playfarm-worker-keys
    files:
      - keys/worker.key
      - keys/coordinator.pub
