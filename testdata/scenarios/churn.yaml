# Objects come and go all the time, while walkers watch and the crowd itself swells and shrinks.
name: Churn
area: 200
stages:
  - {duration: 5s, target: 100%}
  - {duration: 10s, target: 50%}
  - {duration: 10s, target: 100%}
  - {duration: 5s, target: 100%}
groups:
  - name: builder
    participants: 30
    script: |
      every 1s {
        inject crate --at $(point(200)) --schema ../schemas/prop.xml --set name=Crate --set mesh=crate.blat.bz2
        modify crate --set open=true
        examine crate
        walk crate --random --for 500ms
        eject crate
      }
  - name: walker
    participants: 50
thresholds:
  - response.inject.p99<200ms
  - response.modify.p99<200ms
  - response.eject.p99<200ms
  - latency.p99<100ms
