# Version 1 of the shell's language. Later versions must run this file as it is.
inject crate --at 3,0,0 --schema script-1.xml --set name=Crate --set mesh=crate.blat.bz2
move crate --to 4,0,0
modify crate --set name="Open crate" --in 500ms
examine crate
say "hello"
wait 200ms
join bob --at=0,0,-5 --facing 90
as bob expect crate name="Open crate" open=null --at 4,0,0 --within 2s

seed 42
let n = 2
let text = 'box'    # a comment
echo "$(1 + 3 * n) $((1 + n) * -7)" ${text}$n '$index'
move crate --to $(point(2))
expect crate --at 0,0,0 --tolerance 1.5
metadata set crate health {"points": 80, "note": "a\\b!"}
metadata get crate health.points --into points
as bob expect crate health.points=$points health.points>=80 health.points<81 health.note=a\b!
upgrade crate --schema script-1.xml --set open=true
as bob expect crate name="Open crate" open=true health.points=80

answer --to open "it creaks"
as bob {
  interact crate open please --into reply
  say $reply --radius 50
  act Animate wave
  fails --with unsupported interact crate kick
  fails --with unauthorized eject crate
}
expect --interaction open --from bob
expect --say creaks --from bob
expect --act Animate

repeat 2 --counter row {
  every 10ms --times 2 inject box$row$i --at $i,0,$row --type Box --radius 0.5
} &
walk crate --to 0,0,0 --to 2,0,0 --speed 10 --rate 20 &
wait
as bob
expect box22 --at 2,0,2
expect crate --at 2,0,0
walk --random --area 4 --for 0.2s
as guest
eject crate
as bob expect crate --gone
leave bob
expect bob --gone
try eject crate

watch off
objects --mine
participants
links
stats
map --once
echo the end
quit
echo not reached
