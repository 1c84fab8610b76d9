# The rules of release 0.1. Its replays and unfinished matches name no rules and get these, so never change them.
build_seconds: 1
refund_percent: 90
price_rise_percent: 10
sales_per_wave: 1
stall_steps: 60
mix_gain: 0.5
villager_speed: 0.85
recruit_trials: 30
rehearsal_seconds: 0.3
whole_waves: false

raiders:
  cavalry: {title: Light cavalry, one: a rider, look: cavalry, speed: 2.0, armour: 0, agility: 1}
  infantry: {title: Heavy infantry, one: an infantryman, look: infantry, speed: 1.25, armour: 1, agility: 0}

towers:
  arrow:
    title: Arrow Tower
    blurb: Kills cavalry. Arrows glance off armour.
    look: arrow
    missile: arrows
    price: 35
    range: 2.9
    reload: 0.5
    ambush_pace: 3
    flight: 0.2
    kills: {cavalry: 1, infantry: 0.01}
    wounds: {cavalry: 100, infantry: 5}
  stone:
    title: Stone Thrower
    blurb: Kills infantry. Riders mostly get away.
    look: stone
    missile: stones
    price: 75
    range: 2.9
    reload: 1.2
    ambush_pace: 3
    flight: 0.4
    kills: {cavalry: 0.2, infantry: 1}
    wounds: {cavalry: 50, infantry: 100}
  longbow: {upgrade_of: arrow, title: Longbows, blurb: Shoots farther., look: longbow, price: 45, range: 3.7}
  ballista:
    upgrade_of: arrow
    title: Ballista
    blurb: Kills infantry, who take it for an arrow tower. Riders mostly get away.
    look: ballista
    price: 90
    reload: 1.2
    kills: {cavalry: 0.2, infantry: 1}
    wounds: {cavalry: 50, infantry: 100}
  windlass: {upgrade_of: stone, title: Windlass, blurb: Reloads sooner., look: windlass, price: 30, reload: 0.6}
  scatter:
    upgrade_of: stone
    title: Scattershot
    blurb: Also hits two raiders beside its target.
    look: scatter
    price: 30
    victims: 3
