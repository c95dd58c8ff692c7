# What a backend creates for each match. The answer's status has the server's address and ports:
#   kubectl create -f allocation.yaml -o json
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels: { agones.dev/fleet: footfall }
      gameServerState: Ready
