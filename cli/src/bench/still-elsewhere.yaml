# 900,000 still objects at the thin world's density, well away from it.
name: Still objects elsewhere
stages:
  - {duration: 1s, target: 100%}
  - {duration: 20m, target: 100%}
groups:
  - name: builder
    participants: 50
    script: |
      move --to 7000,0,7000
      repeat 18000 inject still$i --at $(random(2000, 10400)),0,$(random(2000, 10400))
      wait 20m
