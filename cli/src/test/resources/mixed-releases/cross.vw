# Two shells run this in the bubble west, whose neighbour east has its centre at 150,0,0. Both have a range of 100.
inject ready-$me
expect ready-$other --within 60s
move --to 90,0,0
inject crate-$me --at 90,0,5 --schema $schema --set name=Crate --set mesh=crate.blat.bz2 --set "data={\"text\": \"$big\"}"

# The crate is handed over, and is then changed, and seen, across the link.
move crate-$me --to 120,0,5
expect crate-$other --at 120,0,5 --within 30s
wait 500ms
modify crate-$me --set name=Abroad
expect crate-$other name=Abroad data.text=$big --within 30s
say "seen by $me"
expect --say "seen by $other" --within 30s

# A listener who is between two bubbles may miss a line, so each shows that it has arrived before the other speaks.
move --to 120,0,0
expect --bubble east --within 30s
inject east-$me --at 120,0,0
expect east-$other --within 30s
expect $other --at 120,0,0 --within 30s
say "there is $me"
expect --say "there is $other" --within 30s

move --to 30,0,0
expect --bubble west --within 30s
inject west-$me --at 30,0,0
expect west-$other --within 30s
expect $other --at 30,0,0 --within 30s
say "back is $me"
expect --say "back is $other" --within 30s
wait 500ms
