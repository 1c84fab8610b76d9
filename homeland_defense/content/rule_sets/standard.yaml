# The rules of every level that names no others. Replays carry their own copy, so these are free to change.
based_on: first
raiders_choose: routes
whole_waves: true
brisk: true
solid_towers: true
stall_steps: 120
ford_slowness: 1.6
exposure_scale: 0.9
recruit_trials: 1
rehearsal_seconds: 5
rehearsal_choices: 24
warlord_watch_seconds: 2
captain_bounty: 15
survival_reward: 0.03
memory: {alarm_delay: 1.5, alarm_seconds: 12, earshot: 13, sight: 3.2, fade_percent: 4}

raiders:
  cavalry: {blurb: Fast and unarmoured. Arrows kill them., chops: 6}
  infantry: {blurb: Slow and armoured. Arrows glance off; stones kill them., chops: 12}
  wader:
    title: Waders
    one: a wader
    many: waders
    blurb: They cross deep water, and duck most arrows. Bees kill them.
    look: wader
    speed: 1.7
    armour: 0.25
    agility: 0.5
    wades: true
    chops: 6
  sapper:
    title: Sappers
    one: a sapper
    many: sappers
    blurb: They go through a palisade in moments, under a wooden roof. Fire kills them.
    look: sapper
    speed: 1.1
    armour: 0.5
    agility: 0
    chops: 150
  shieldbearer:
    title: Shield-bearers
    one: a shield-bearer
    many: shield-bearers
    blurb: They shelter those near them from arrows and stones. A ballista kills them, and bees often do.
    look: shieldbearer
    speed: 1.25
    armour: 1
    agility: 0.6
    chops: 8
    shields: {arrows: 0.7, stones: 0.5}

towers:
  arrow:
    price: 50
    range: 4.5
    reload: 1.2
    ambush_pace: 2
    kills: {wader: 0.3}
  stone:
    price: 75
    range: 4.5
    reload: 2.4
    ambush_pace: 2
    kills: {wader: 0.1, sapper: 0.3, shieldbearer: 0.25}
  longbow: {price: 45, range: 6.1}
  ballista:
    blurb: Kills infantry and shield-bearers, who take it for an arrow tower.
    disguised: true
    price: 80
    reload: 2.0
    kills: {wader: 0.1, sapper: 0.3, shieldbearer: 1}
  windlass: {price: 50, reload: 1.6}
  scatter: {price: 55}
  fire:
    title: Pitch Cauldron
    blurb: Burns sappers, and scorches a crowd at short range.
    look: fire
    missile: fire
    price: 80
    range: 3.7
    reload: 2.6
    ambush_pace: 2
    flight: 0.5
    victims: 2
    kills: {cavalry: 0.3, infantry: 0.35, wader: 0.05, sapper: 1, shieldbearer: 0.3}
  bellows: {upgrade_of: fire, title: Bellows, blurb: Throws farther., look: bellows, price: 50, range: 5.1}
  wildfire:
    {upgrade_of: fire, title: Wildfire, blurb: Spreads to five raiders., look: wildfire, price: 60, victims: 5, blast: 2.3}
  hive:
    title: Hive Tower
    blurb: Bees kill waders, and get round any shield.
    look: hive
    missile: bees
    price: 60
    range: 4.5
    reload: 1.6
    ambush_pace: 2
    flight: 0.6
    kills: {cavalry: 0.35, infantry: 0.05, wader: 1, sapper: 0.05, shieldbearer: 0.65}
  swarm: {upgrade_of: hive, title: Swarm, blurb: Also stings two beside its target., look: swarm, price: 50, victims: 3}
  hornets:
    upgrade_of: hive
    title: Hornets
    blurb: Surer against riders and shield-bearers.
    look: hornets
    price: 50
    kills: {cavalry: 0.8, shieldbearer: 0.95}
  palisade:
    title: Palisade
    blurb: Fills a plot. Raiders must go round it, or stand and chop, and then towers shoot them twice as fast.
    role: palisade
    look: palisade
    price: 10
    price_rise_percent: 0
    health: 600
  decoy:
    title: Decoy
    blurb: Scouts take it for a deadly tower, until someone walks past and tells the rest.
    role: decoy
    look: decoy
    price: 15
    range: 4.5
  trap:
    title: Trap
    blurb: Scouts never see it. It kills those who cross its plot, and the rest fear the place.
    role: trap
    look: trap
    missile: spikes
    price: 25
    price_rise_percent: 20
    range: 1.5
    reload: 6
    flight: 0.1
    victims: 3
    kills: {cavalry: 0.9, infantry: 0.9, wader: 0.9, sapper: 0.9, shieldbearer: 0.9}
  archers:
    title: Archers
    blurb: One company, free to muster. It marches to any plot that you choose.
    role: company
    look: archers
    missile: arrows
    price: 0
    most: 1
    speed: 3
    range: 4.5
    reload: 2.4
    flight: 0.2
    kills: {cavalry: 0.8, infantry: 0.3, wader: 0.6, sapper: 0.2, shieldbearer: 0.1}
