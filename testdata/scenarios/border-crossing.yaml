# Commuters run to and fro across the border of two linked bubbles, while others stroll on the near side.
# Start the bubbles so, and run this against the first:
#   vwip bubble serve --listen 127.0.0.1:1253 --range 100
#   vwip bubble serve --listen 127.0.0.1:1263 --range 100 --link mxp://127.0.0.1:1253@-180,0,0
name: Border crossing
duration: 40s
groups:
  - name: commuter
    participants: 40
    center: [90, 0, 0]
    area: 10
    script: |
      let lane = $(random(-10, 10))
      walk --to 115,0,$lane --to 65,0,$lane --loop --speed 8
  - name: bystander
    participants: 20
    center: [60, 0, 0]
    area: 30
thresholds:
  - delivered>=0.98
  - latency.p99<250ms
