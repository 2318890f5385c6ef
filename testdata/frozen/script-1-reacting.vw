# Branches, handlers, choices and timers. Every line must keep its meaning.
let greeted = 0
inject door --at 2,0,0 --type Door --metadata lock={"open": false}
inject gate --at 9,0,0 --type Door --metadata lock={"open": true}

on say --containing hello --times 1 {
  let greeted = $(greeted + 1)
  say "welcome, $from"
}
on interact --action open {
  if $text = please {
    modify $target --metadata lock={"open": true, "by": $(json(from))}
    answer "it opens"
  } else if $text contains now {
    answer "patience"
  } else {
    answer --refuse
  }
}
on appear --type Ball act Spotted $name
on change --object ball act Changed $name
on disappear --object ball act Missed $name
on act --action Animate say "$from plays $text"

as bob {
  expect gate
  expect door
  say hello
  expect --say "welcome, bob"
  find nearest --type Door --range 20
  if $nearest_name != door fails wait 0
  find any lock.open=true --name ga* --random --within 1s
  if $any_at contains 9,0,0 --not fails wait 0
  if succeeds interact $nearest open {
    fails wait 0
  } else if $error contains unauthorized {
    timer opening interact $nearest open please --into reply
  }
  expect door lock.open=true lock.by=bob
  if sees door lock.open=true --range 3 {
    inject ball --type Ball
  }
  expect --act Spotted
  modify ball --mass 2
  expect --act Changed
  if fails eject gate {
    eject ball
  }
  expect --act Missed
  choose {
    weight 0 fails wait 0
    weight 2.5 {
      act Animate wave
    }
  }
  expect --say "bob plays wave"
}
if $greeted != 1.0 fails wait 0
