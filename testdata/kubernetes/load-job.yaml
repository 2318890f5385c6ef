# Four shards of a scenario as a Kubernetes Indexed Job; see docs/reference/load.md. This has not been run on a cluster.
# To change the number of shards, change completions, parallelism and the 4 after --shard.
apiVersion: batch/v1
kind: Job
metadata:
  name: vwip-load
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: shard
          image: vwip:latest # built from deploy/Containerfile
          imagePullPolicy: IfNotPresent # else a node that has the image would look for :latest in a registry
          command: [sh, -c]
          args:
            - >-
              exec vwip load run "$BUBBLE" --scenario /scenario/scenario.yaml
              --shard "$JOB_COMPLETION_INDEX/4" --output "/results/shard-$JOB_COMPLETION_INDEX.json"
          env:
            - {name: BUBBLE, value: "mxp://bubble:1253"}
            - {name: VWIP_OPTS, value: -Xmx1g}
          resources:
            # No limit on CPU: throttling would show as the generator's lag.
            requests: {cpu: "2", memory: 1536Mi}
            limits: {memory: 1536Mi}
          volumeMounts:
            - {name: scenario, mountPath: /scenario}
            - {name: results, mountPath: /results}
      volumes:
        - name: scenario
          configMap: {name: vwip-scenario}
        - name: results
          persistentVolumeClaim: {claimName: vwip-results}
