# 100,000 objects in a square of 2,800 m, a tenth of them moving. With an awareness of 50 m each participant sees 100.
name: Thin world
area: 2800
groups:
  - name: settler
    participants: 1000
    script: |
      repeat 90 inject still$i --at $(point(2800))
      repeat 9 {
        inject mover$i --at $(point(2800))
        walk mover$i --random --area 2800 --around 0,0,0 &
      }
      walk --random
