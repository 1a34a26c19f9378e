/** Words of blame and of praise. None is used in both a training split and a tested one. */
const SYNONYMS = [
  `bad awful poor terrible horrible nasty dreadful lousy miserable rotten ugly inferior disgusting pathetic worst
  unpleasant foul vile dismal atrocious appalling abysmal wretched shoddy crummy horrid hideous ghastly repulsive
  revolting deplorable lamentable woeful pitiful shameful disgraceful despicable contemptible loathsome odious obnoxious
  repugnant sickening nauseating gruesome grim dreary bleak shabby sloppy mediocre subpar deficient defective faulty
  useless worthless hopeless incompetent inept tedious boring annoying irritating disappointing dire disastrous
  catastrophic horrendous abominable detestable offensive filthy stupid`,
  `good great fine excellent wonderful nice superb lovely splendid fantastic beautiful superior delightful brilliant best
  pleasant terrific marvelous outstanding magnificent fabulous exquisite stellar admirable gorgeous glorious sublime
  exceptional remarkable impressive charming graceful elegant flawless perfect ideal exemplary commendable praiseworthy
  laudable enjoyable pleasing agreeable satisfying gratifying amazing awesome phenomenal sensational stunning dazzling
  radiant enchanting captivating appealing attractive adorable masterful skillful talented gifted inspiring uplifting
  heavenly divine blissful joyful cheerful delicious refreshing stupendous tremendous majestic noble`,
].map((words) => words.split(/\s+/));

const TAUGHT = 20;

/** For each class, the words of a training split, or those of a tested one. */
export const synonymsOf = (isTested: boolean): string[][] =>
  SYNONYMS.map((words) => (isTested ? words.slice(TAUGHT) : words.slice(0, TAUGHT)));
