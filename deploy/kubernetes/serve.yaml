apiVersion: apps/v1
kind: Deployment
metadata:
  name: rootnum
spec:
  replicas: 2
  selector:
    matchLabels: {app: rootnum}
  template:
    metadata:
      labels: {app: rootnum}
    spec:
      automountServiceAccountToken: false
      # A Service named rootnum-x would set ROOTNUM_X_*, which is refused as a misspelt setting.
      enableServiceLinks: false
      # The pause below, and then server.shutdown_timeout.
      terminationGracePeriodSeconds: 35
      securityContext: {runAsNonRoot: true, fsGroup: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: rootnum
          image: rootnum
          command: [rootnum, serve, --log-format, json]
          env:
            # The image listens on every address, so the server will not start if this is empty.
            - name: ROOTNUM_TOKENS
              valueFrom:
                secretKeyRef: {name: rootnum, key: tokens}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          lifecycle:
            # Requests still arrive until the Service has dropped the pod.
            preStop:
              exec: {command: [sleep, "5"]}
          # The limit on CPU sets the number of workers.
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          volumeMounts:
            - {name: data, mountPath: /var/lib/rootnum, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: data, persistentVolumeClaim: {claimName: rootnum}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: rootnum
spec:
  selector: {app: rootnum}
  ports:
    - {name: http, port: 80, targetPort: http}
