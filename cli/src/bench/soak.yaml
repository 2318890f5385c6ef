# One round of the soak: the crowd swells, shrinks and swells again while objects come and go.
name: Soak
area: 1000
stages:
  - {duration: 10s, target: 100%}
  - {duration: 30s, target: 30%}
  - {duration: 30s, target: 100%}
  - {duration: 40s, target: 50%}
groups:
  - name: builder
    participants: 20
    script: |
      every 2s {
        inject crate --at $(point(1000)) --schema ../../../testdata/schemas/prop.xml --set name=Crate --set mesh=crate.blat.bz2
        modify crate --set open=true
        say "made one"
        walk crate --random --for 500ms
        eject crate
      }
  - {name: walker, participants: 380, speed: 5}
