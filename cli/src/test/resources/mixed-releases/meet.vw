# Two shells run this at one bubble. Each does everything, and expects it of the other.
inject ready-$me
expect ready-$other --within 60s
say "hello from $me"
expect --say "hello from $other" --within 30s

# A schema that the bubble has not seen, in an object of many datagrams.
inject crate-$me --schema $schema --set name=Crate --set mesh=crate.blat.bz2 --set "data={\"text\": \"$big\"}"
expect crate-$other name=Crate data.text=$big --within 30s
say "seen by $me"
expect --say "seen by $other" --within 30s

# A delta.
modify crate-$me --set name=Opened --metadata owner=$me
expect crate-$other name=Opened data.text=$big owner=$other --within 30s

# Neither comes to rest, so only movements can tell where they are.
walk --to 30,0,0 --to 30,0,1 --loop --speed 20 --rate 20 &
walk crate-$me --to 0,0,30 --to 1,0,30 --loop --speed 20 --rate 20 &
expect $other --at 30,0,0 --tolerance 1.1 --within 30s
expect crate-$other --at 0,0,30 --tolerance 1.1 --within 30s

say "goodbye from $me"
expect --say "goodbye from $other" --within 30s
wait 500ms
