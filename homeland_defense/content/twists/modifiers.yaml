# What a challenge can change. Its code knows a modifier by its place here, so add new ones only at the end.
lean-purse:
  title: Lean Purse
  blurb: You start with 30% less gold.
  picture: perk/gold
  times: {gold: {start: 0.7}}
blood-money:
  title: Blood Money
  blurb: No taxes, but 3 more gold a kill.
  picture: perk/gold
  replace: {gold: {per_minute: 0}}
  add: {gold: {bounty: 3}}
horde:
  title: Horde
  blurb: Waves start 30% larger.
  picture: icon/infantry
  times: {waves: {each: {raiders: 1.3}}}
forced-march:
  title: Forced March
  blurb: Raiders are 20% faster.
  picture: icon/cavalry
  times: {rules: {raiders: {each: {speed: 1.2}}}}
sharp-ears:
  title: Sharp Ears
  blurb: All hear the alarm, at once.
  picture: sign/alarm
  replace: {rules: {memory: {alarm_delay: 0.1, earshot: 100}}}
long-memory:
  title: Long Memory
  blurb: Their fears never fade.
  picture: sign/news
  replace: {rules: {memory: {fade_percent: 0}}}
set-in-stone:
  title: Set in Stone
  blurb: Nothing can be sold.
  picture: perk/sale
  replace: {rules: {sales_per_wave: 0}}
fog:
  title: Fog
  blurb: Every piece reaches 15% less far.
  picture: perk/stealth
  times: {rules: {towers: {each: {range: 0.85}}}}
