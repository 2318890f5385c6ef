# Release 1's shell watches what hero.vw does, and stays connected.
inject ready-$me
expect hero --within 60s
say "seen"
expect hero --at 5,0,0 --within 30s
examine hero
say "moved"
expect hero --gone --within 30s
say "gone"
wait 500ms
