# A tour of a local bubble: vwip bubble shell --script testdata/scripts/tour.vw
# The shell has joined as "guest". You can type each of these lines at its prompt too.

echo "1. A schema is validated."
validate ../schemas/prop.xml

echo "2. Two participants meet. Each has its own socket, and its own view of the world."
join ada --at 4,0,-3
expect ada
as ada say "Hello, guest!"
expect --say Hello --from ada

echo "3. Ada makes an entity of that schema, and changes it. The guest sees both."
as ada inject crate --at 3,0,0 --schema ../schemas/prop.xml --set name=Crate --set mesh=crate.blat.bz2
expect crate name=Crate
as ada modify crate --set name="Open crate" --set open=true
expect crate name="Open crate" open=true
examine crate

echo "That was the tour. 'vwip bubble shell' gives you a prompt."
