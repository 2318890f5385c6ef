# A village with four walkers, for the viewer. Serve it with:
#   vwip bubble serve --name village --range 40 --http 127.0.0.1:8080 --assets testdata/demo/assets
#       --schemas testdata/schemas --script testdata/demo/village.vw

inject green --type ground --at 0,0,0 --schema ../schemas/prop.xml --set name=Green --set mesh=green.blat.bz2
inject fountain --type fountain --at 0,0,0 --schema ../schemas/prop.xml --set name=Fountain --set mesh=fountain.blat.bz2
inject mill --type building --at -9,0,-10.5 --facing 215 --schema ../schemas/prop.xml --set name=Mill --set mesh=windmill.blat.bz2
inject bakery --type building --at 4.5,0,-11 --facing 160 --schema ../schemas/prop.xml --set name=Bakery --set mesh=house-red.blat.bz2
inject inn --type building --at -11.5,0,3.5 --facing -75 --schema ../schemas/prop.xml --set name=Inn --set mesh=house-blue.blat.bz2
inject smithy --type building --at 12,0,-5.5 --facing 115 --schema ../schemas/prop.xml --set name=Smithy --set mesh=house-red.blat.bz2
inject stall --type stall --at -4,0,-5.6 --facing 215 --schema ../schemas/prop.xml --set name=Stall --set mesh=stall.blat.bz2
inject chest --type chest --at 5.4,0,2.6 --facing 120 --schema ../schemas/prop.xml --set name=Chest --set mesh=chest.blat.bz2 --set open=false --metadata loot={"coins": 12}
inject pine1 --type tree --at -14.5,0,-5.5 --schema ../schemas/prop.xml --set name=Pine --set mesh=pine.blat.bz2
inject pine2 --type tree --at -3.5,0,-15.5 --schema ../schemas/prop.xml --set name=Pine --set mesh=pine.blat.bz2
inject pine3 --type tree --at 10.5,0,-12 --schema ../schemas/prop.xml --set name=Pine --set mesh=pine.blat.bz2
inject oak4 --type tree --at 14,0,5.5 --schema ../schemas/prop.xml --set name=Oak --set mesh=oak.blat.bz2
inject oak5 --type tree --at -8,0,11.5 --schema ../schemas/prop.xml --set name=Oak --set mesh=oak.blat.bz2
inject pine6 --type tree --at -12,0,10 --schema ../schemas/prop.xml --set name=Pine --set mesh=pine.blat.bz2
inject oak7 --type tree --at 9.5,0,12.5 --schema ../schemas/prop.xml --set name=Oak --set mesh=oak.blat.bz2
move --to -5,0,-7 --facing 215
answer --to use "It does not budge."
answer --to open "The lid creaks."

join ada --at 4,0,0 --awareness 12 --schema ../schemas/avatar.xml --set name=Ada --set mesh=villager-red.blat.bz2 --set health=100 --set score=0
join bob --at -3,0,4 --awareness 12 --schema ../schemas/avatar.xml --set name=Bob --set mesh=villager-blue.blat.bz2 --set health=90 --set score=0
join cleo --at -4,0,-3.8 --awareness 12 --schema ../schemas/avatar.xml --set name=Cleo --set mesh=villager-yellow.blat.bz2 --set health=75 --set score=0
join dev --at 15,0,-2 --awareness 12 --schema ../schemas/avatar.xml --set name=Dev --set mesh=villager-purple.blat.bz2 --set health=100 --set score=0

as ada walk --loop --to 4.4,0,2 --to 1,0,4.5 --to -3.5,0,2.5 --to -3.5,0,-2 --to 1,0,-4 --to 4,0,-1 &
as bob walk --loop --speed 1.2 --to 1.5,0,6 --to 3,0,13 --to 1.5,0,6 --to -3,0,4 --to -8,0,2 --to -3,0,4 &
as cleo walk --loop --speed 1 --to -1,0,-3.5 --to -0.5,0,-12 --to -1,0,-3.5 --to -4,0,-3.8 &
as dev walk --loop --speed 3 --to 7,0,-1.5 --to 8,0,5 --to 3,0,9 --to -4,0,8 --to 3,0,9 --to 9,0,4 --to 15,0,-2 &

every 20s {
  wait 1s
  as ada say "Good morning! Who has the key to the chest?"
  wait 2s
  as bob say "Ask at the stall."
  as bob act wave
  wait 2s
  as ada interact chest open
  modify chest --set open=true --metadata loot={"coins": 0}
  as ada modify me --set score=$(i * 12) --set status="found the coins"
  wait 2s
  as cleo say "Fresh apples, two for a coin."
  as cleo inject basket --type basket --at -2,0,-5.5 --radius 0.5 --text "six apples"
  wait 3s
  as dev say "Late again!"
  as dev modify me --set health=$(randint(60, 95))
  as dev fails eject chest
  wait 4s
  as cleo eject basket
  modify chest --set open=false --metadata loot={"coins": 12}
} &
