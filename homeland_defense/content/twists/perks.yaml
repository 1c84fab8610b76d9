# What stars buy. They cost more in all than the campaign gives, so there is always a choice to make.
stout-palisades:
  title: Stout Palisades
  blurb: Palisades take twice as long to chop down, which holds a crowd under your towers.
  picture: perk/palisades
  stars: 2
  times: {rules: {towers: {palisade: {health: 2}}}}
quartermaster:
  title: Quartermaster
  blurb: Sell one more tower each wave, and get back all that you paid. Move what they have scouted.
  picture: perk/sale
  stars: 3
  add: {rules: {sales_per_wave: 1}}
  replace: {rules: {refund_percent: 100}}
master-builders:
  title: Master Builders
  blurb: Towers rise in a third of the time, and everything reloads a quarter faster in an ambush.
  picture: perk/building
  stars: 4
  times: {rules: {build_seconds: 0.33, towers: {each: {ambush_pace: 1.25}}}}
deep-pits:
  title: Deep Pits
  blurb: A trap takes two more raiders at once, and is ready again a third sooner.
  picture: perk/traps
  stars: 4
  add: {rules: {towers: {trap: {victims: 2}}}}
  times: {rules: {towers: {trap: {reload: 0.67}}}}
silent-kills:
  title: Silent Kills
  blurb: The alarm is raised two seconds later and carries half as far, so more walk into an ambush.
  picture: perk/stealth
  stars: 5
  add: {rules: {memory: {alarm_delay: 2}}}
  times: {rules: {memory: {earshot: 0.5}}}
plunder:
  title: Plunder
  blurb: Each raider felled pays one more gold, and calling a wave early pays double.
  picture: perk/gold
  stars: 6
  add: {gold: {bounty: 1}}
  times: {gold: {early_call: 2}}
second-company:
  title: Second Company
  blurb: Muster another company of archers, and answer two roads at once.
  picture: perk/archers
  stars: 7
  add: {rules: {towers: {archers: {most: 1}}}}
lookouts:
  title: Lookouts
  blurb: Every piece reaches 15% farther, which closes the gaps between your towers.
  picture: perk/reach
  stars: 8
  times: {rules: {towers: {each: {range: 1.15}}}}
