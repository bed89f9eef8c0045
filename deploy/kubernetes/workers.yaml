# Workers serve no port, so they have no probe: one that falls silent loses its tasks to others.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: playfarm-worker
spec:
  # No replicas here, so that applying again keeps what 'kubectl scale' has set.
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: playfarm
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: playfarm
          command:
            - playfarm-worker
            - --connect=tcp://playfarm-coordinator:7700
            - --key=/keys/worker.key
            - --coordinator-key=/keys/coordinator.pub
            # - --accept-builds  # Lets those on the list of builders run any program here.
          env:
            - {name: XDG_CACHE_HOME, value: /cache}
            # - {name: PLAYFARM_CONFIG, value: /game/simulators.yaml}  # For a game in the image.
          # The worker starts one thread for each CPU of its limit.
          resources:
            requests: {cpu: "4", memory: 1Gi}
            limits: {cpu: "4"}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: keys, mountPath: /keys, readOnly: true}
            - {name: scratch, mountPath: /tmp}
            - {name: cache, mountPath: /cache}
      volumes:
        - name: keys
          secret: {secretName: playfarm-worker-keys, defaultMode: 0440}
        - {name: scratch, emptyDir: {}}
        - {name: cache, emptyDir: {}}
