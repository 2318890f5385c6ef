# A square fills with people, stays full, and empties. Everyone sees everyone.
name: Crowd
stages:
  - {duration: 15s, target: 100%}
  - {duration: 20s, target: 100%}
  - {duration: 10s, target: 0%}
groups:
  - name: stroller
    participants: 160
    area: 100
  - name: runner
    participants: 20
    area: 100
    speed: 5
    rate: 20
  - name: onlooker
    participants: 20
    area: 30
    speed: 0
thresholds:
  - delivered>=0.99
  - latency.p99<100ms
  - response.join.p99<1s
