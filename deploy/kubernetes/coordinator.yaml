apiVersion: v1
kind: Service
metadata:
  name: playfarm-coordinator
spec:
  selector:
    app.kubernetes.io/name: playfarm
    app.kubernetes.io/component: coordinator
  ports:
    - {name: farm, port: 7700}
    - {name: metrics, port: 9464}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: playfarm-coordinator
spec:
  replicas: 1
  serviceName: playfarm-coordinator
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: playfarm
      app.kubernetes.io/component: coordinator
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
        - name: coordinator
          image: playfarm
          command:
            - playfarm
            - coordinator
            - --listen=tcp://*:7700
            - --metrics=*:9464
            - --state=/state/farm
            - --key=/keys/coordinator.key
            - --allow-workers=/keys/workers
            - --allow-clients=/keys/clients
            # - --allow-builds=/keys/builders
          ports:
            - {name: farm, containerPort: 7700}
            - {name: metrics, containerPort: 9464}
          # Reading long journals at the start can take minutes.
          startupProbe:
            httpGet: &health {path: /health, port: metrics}
            periodSeconds: 2
            failureThreshold: 900
          readinessProbe: {httpGet: *health, timeoutSeconds: 5}
          livenessProbe: {httpGet: *health, timeoutSeconds: 10, failureThreshold: 12}
          resources:
            requests: {cpu: "1", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: state, mountPath: /state}
            - {name: keys, mountPath: /keys, readOnly: true}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: keys
          secret: {secretName: playfarm-coordinator-keys, defaultMode: 0440}
        - {name: scratch, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: state}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
