# An object of table format 2 goes from west into east, which is release 1's, is changed there, and comes back.
# The hero stays in west, since east would show its coins to everyone.
move --to 90,0,0
inject hero --at 120,0,9 --schema $hero --set name=Ada
inject pack --at 90,0,5 --schema pack.xml --set bag.0.item=rope
move pack --to 120,0,5
wait 2s
modify pack --set bag.0.count=2
expect pack bag.0.count=2 --at 120,0,5 --within 30s
move pack --to 30,0,5
wait 2s
modify pack --set bag.1.item=torch
expect pack bag.0.count=2 bag.1.item=torch --at 30,0,5 --within 30s
