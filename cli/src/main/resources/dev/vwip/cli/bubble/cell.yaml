---
apiVersion: v1
kind: Service
metadata:
  name: @pod@
spec:
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/instance: "@name@", statefulset.kubernetes.io/pod-name: @pod@}
  ports:
    - {name: mxp, port: 1253, protocol: UDP}
    - {name: mxps, port: 1254, protocol: UDP}
    - {name: http, port: 8080, protocol: TCP}
