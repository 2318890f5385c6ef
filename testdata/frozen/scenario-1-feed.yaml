# Variables, a CSV feed, avatars, arrivals, timers and merged keys. Later versions must read it as this one does.
version: 1
name: Bazaar
duration: 4s
vars:
  buyers: 3
  greeting: hello
x-nearby: &nearby
  area: 12
  rate: 4
groups:
  - <<: *nearby
    name: buyer
    participants: $buyers
    rate: 2
    data: scenario-1-feed.csv
    as: $user
    secret: $password
    avatar: $User of $home_town
    schema: schema/includes.xml
    set:
      held: {item: "${item}"}
    script: |
      timer greet say "$greeting from $Home_town, for \$5"
      fails eject nothing
    thresholds:
      - timer.greet.max<1s
  - <<: *nearby
    name: visitor
    arrivals: 120/m
    stay: [1s, 2s]
    erratic: yes
    url: mxp://127.0.0.1:1253
thresholds:
  - visitor:failures==0
