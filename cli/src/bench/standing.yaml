name: Standing
stages:
  - {duration: 1s, target: 100%}
  - {duration: 1m, target: 100%}
groups:
  - {name: onlooker, participants: 100, speed: 0}
