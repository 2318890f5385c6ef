# Attachments, paths into values, and moderation. It runs as a daemon, in a bubble with no store.
inject cart --at 10,0,0
inject flag --attach cart --offset 0,3,0
move cart --to 20,0,0
expect flag --at 20,3,0
modify flag --detach
move cart --to 30,0,0
wait 1s
expect flag --at 20,3,0

inject hero --schema schema/includes.xml --set held={"item": "axe"}
expect hero held.item=axe held.dye.shade=7 tint=null
modify hero --set held.dye.shade=9
expect hero held.item=axe held.dye.shade=9
fails --with unsupported inject statue --persistent

join bob
join eve
expect bob
expect eve
kick bob too loud
expect bob --gone
ban eve spam --for 1h
expect eve --gone
leave bob
leave eve
ban mallory
unban mallory
