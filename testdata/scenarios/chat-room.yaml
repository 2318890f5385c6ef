# People talk and gesture in a small room. A few mill about, and some ask the host a question.
name: Chat room
area: 15
duration: 30s
groups:
  - name: host
    participants: 5
    script: |
      answer "welcome, from $me"
      every 5s act Animate wave
  - name: talker
    participants: 60
    script: |
      wait $(randint(0, 2000))ms
      repeat {
        say "message $i from talker $member"
        wait $(randint(1000, 5000))ms
      }
  - name: newcomer
    participants: 15
    speed: 1
    script: |
      wait $(randint(500, 3000))ms
      every 3s interact host-1 greet hello
thresholds:
  - response.say.p99<200ms
  - response.interact.p99<300ms
  - delivered>=0.99
