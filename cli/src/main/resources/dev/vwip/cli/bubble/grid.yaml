# Linked bubbles, written by vwip bubble grid:@notes@
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: "@name@"
spec:
  serviceName: "@name@"
  replicas: @replicas@ # To change the grid, write this file again.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: vwip, app.kubernetes.io/instance: "@name@"}
  template:
    metadata:
      labels: {app.kubernetes.io/name: vwip, app.kubernetes.io/instance: "@name@"}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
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
        - name: bubble
          image: "@image@"
          imagePullPolicy: IfNotPresent
          command: [sh, -c]
          args:
            - |
              case "$POD_NAME" in
              @cases@
              *) echo "$POD_NAME is no cell of this grid" >&2; exit 2 ;;
              esac
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - {name: VWIP_OPTS, value: "-XX:MaxRAMPercentage=60"}
          ports:
            - {name: mxp, containerPort: 1253, protocol: UDP}
            - {name: mxps, containerPort: 1254, protocol: UDP}
            - {name: http, containerPort: 8080, protocol: TCP}
          # The page is served once the stored world has been read, which may take a while.
          startupProbe:
            httpGet: {path: /health, port: http, scheme: @scheme@}
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: {path: /health, port: http, scheme: @scheme@}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /health, port: http, scheme: @scheme@}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            # No limit on CPU: throttling would show as lag in the world.
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/vwip}
            - {name: secrets, mountPath: /etc/vwip, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: secrets
          secret: {secretName: "@name@", optional: @optional@}
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: @storage@}
---
apiVersion: v1
kind: Service
metadata:
  name: "@name@"
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: vwip, app.kubernetes.io/instance: "@name@"}
  ports:
    - {name: mxp, port: 1253, protocol: UDP}
    - {name: http, port: 8080, protocol: TCP}
