# Every key of a version 1 scenario but duration and script-file. Later versions must read it as this one does.
version: 1
name: Café
rate: 5
area: 40
warm-up: 500ms
stages:
  - {duration: 1.5s, target: 4}
  - {duration: 1m30s, target: 100%}
groups:
  - name: guest
    participants: 6
  - name: staff
    participants: 2
    rate: 2.5
    area: 8
    center: [10, 0, -4.5]
    speed: 0.5
    script: |
      inject tray
      every 1s say "order $i for $group $member, number $n"
thresholds:
  - latency.p99.9<100ms
  - delivered >= 99%
  - response.say.max<=1s
