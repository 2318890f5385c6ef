# An object of table format 2 goes from west into east, which is release 1's, is changed there, and comes back.
move --to 90,0,0
inject hero --at 90,0,5 --schema $hero --set name=Ada --set bag.0.item=rope
move hero --to 120,0,5
wait 2s
modify hero --set bag.0.count=2
expect hero bag.0.count=2 --at 120,0,5 --within 30s
move hero --to 30,0,5
wait 2s
modify hero --set bag.1.item=torch
expect hero bag.0.count=2 bag.1.item=torch --at 30,0,5 --within 30s
