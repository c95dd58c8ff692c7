# One match on each server. It needs a secret first:
#   kubectl create secret generic footfall --from-file=keys.txt --from-file=backend.txt
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: footfall
spec:
  replicas: 2
  template:
    spec:
      ports: # Agones would make them UDP.
        - { name: grpc, portPolicy: Dynamic, containerPort: 7470, protocol: TCP }
        - { name: http, portPolicy: Dynamic, containerPort: 7471, protocol: TCP }
      health:
        initialDelaySeconds: 30 # For loading characters. Bundles take the least.
        periodSeconds: 5
        failureThreshold: 3
      counters: # The server sets the counts. Agones refuses one that is over its capacity.
        players: { count: 0, capacity: 4096 }
        rooms: { count: 0, capacity: 4096 }
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7471"
            prometheus.io/scheme: http # With TLS, https.
        spec:
          terminationGracePeriodSeconds: 315 # The drain, and eight seconds to stop, with some to spare.
          securityContext:
            runAsNonRoot: true
            fsGroup: 10001
            seccompProfile: { type: RuntimeDefault }
          containers:
            - name: footfall
              image: footfall:0.1.0 # Where you pushed it.
              env:
                - { name: FOOTFALL_NO_ROOM, value: "true" }
                - { name: FOOTFALL_DRAIN, value: "300" }
                - { name: FOOTFALL_LOG_FORMAT, value: json }
                - { name: FOOTFALL_KEY_FILE, value: /secrets/keys.txt }
                - { name: FOOTFALL_BACKEND_SECRET_FILE, value: /secrets/backend.txt }
              resources:
                requests: { cpu: "1", memory: 256Mi }
                limits: { memory: 1Gi } # None on the processor: throttling makes ticks late.
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: secrets, mountPath: /secrets, readOnly: true }
          volumes:
            - name: secrets
              secret: { secretName: footfall, defaultMode: 288 } # 0440
