# A server with bots, Prometheus and Grafana, for a look at one's own machine: docker compose up --build
# Anyone who can reach these ports can play and read, so they are published on loopback alone.
name: footfall

x-footfall: &footfall
  build: { context: .., dockerfile: deploy/Dockerfile }
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  footfall:
    <<: *footfall
    environment:
      FOOTFALL_ALLOW_ANYONE: "true"
      FOOTFALL_LEVEL: demo
      FOOTFALL_LOG_FORMAT: json
    ports: ["127.0.0.1:7470:7470", "127.0.0.1:7471:7471"]
    restart: unless-stopped

  bots:
    <<: *footfall
    command: [bots, --server, "footfall:7470", --players, "20", --ramp-up, "10", --seconds, "3600"]
    depends_on: [footfall]
    restart: on-failure:3

  prometheus:
    image: prom/prometheus:v2.53.0
    volumes: ["./prometheus:/etc/prometheus:ro"]
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    image: grafana/grafana:11.1.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/footfall.json
    volumes: ["./grafana:/etc/grafana/provisioning:ro"]
    ports: ["127.0.0.1:3000:3000"]
