# Today's shell changes an object whose table release 1 cannot read. hero-watched.vw is the other side.
expect ready-$other --within 60s
inject hero --schema $hero --set name=Ada --set bag.0.item=rope --set bag.1.item=torch --set scores.maze=31
expect --say "seen" --within 30s
modify hero --set bag.1.count=9
modify hero --at 5,0,0
expect hero bag.1.count=9 scores.maze=31
expect --say "moved" --within 30s
eject hero
expect --say "gone" --within 30s
