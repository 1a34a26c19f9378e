// Writes examples/judge/: two made-up assistants and a system that declines, as a made-up judge scores them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { normalDraw, seeded, shuffle } from '@floor/stats';
import { freezePlan } from '@floor/judge-metrics';

const FOLDER = new URL('../../../examples/judge/', import.meta.url);
const CATEGORIES = ['cooking', 'first-aid', 'repairs', 'travel'];
const SYSTEMS = [
  { system: 'assistant-large', quality: 3.8, runs: 2 },
  { system: 'assistant-small', quality: 3.3, runs: 2 },
  { system: 'floor:decline', quality: 1.2, runs: 1 },
];
const FIRST_SLOT_GAIN = 0.3;
const LENGTH_GAIN = 0.5;

const random = seeded(1, 'judge example');
const noise = (spread: number) => spread * normalDraw(random);
const rating = (quality: number) => Math.min(5, Math.max(1, Math.round(quality + noise(0.35))));

const items = Array.from({ length: 80 }, (_, index) => ({
  item: `q${String(index + 1).padStart(2, '0')}`,
  category: CATEGORIES[index % CATEGORIES.length]!,
  set: index < 40 ? 'dev' : 'held-out',
  ease: noise(0.5),
  referenceQuality: 4.3 + noise(0.4),
  referenceLength: Math.round(900 * Math.exp(noise(0.2))),
}));

const judgments = ['item,category,set,system,run,order,score,reference_score,length,reference_length'];
const labels = ['item,system,run,score,reference_score'];
const labelled = new Set(shuffle([...items], random).slice(0, 30));

for (const { system, quality, runs } of SYSTEMS) {
  const declines = system.startsWith('floor:');
  for (let run = 1; run <= runs; run++) {
    for (const entry of items) {
      const { item, category, set, ease, referenceQuality, referenceLength } = entry;
      const wordiness = declines ? 0 : noise(0.35);
      const length = declines ? 40 : Math.round(referenceLength * Math.exp(wordiness));
      const answer = declines ? quality : quality + ease + noise(0.45);
      for (const order of ['system-first', 'reference-first']) {
        const gain = order === 'system-first' ? FIRST_SLOT_GAIN / 2 : -FIRST_SLOT_GAIN / 2;
        const scores = [rating(answer + gain + LENGTH_GAIN * wordiness), rating(referenceQuality - gain)];
        judgments.push([item, category, set, system, run, order, ...scores, length, referenceLength].join());
      }
      if (!declines && run === 1 && labelled.has(entry)) {
        labels.push([item, system, run, rating(answer - 0.2), rating(referenceQuality)].join());
      }
    }
  }
}

const plan = {
  format: 'floor-plan/1',
  name: 'Release check (synthetic example)',
  scale: '1-5',
  metric: 'floor-adjusted',
  bar: 0.5,
  sets: ['dev', 'held-out'],
  interval: 'common-mode',
  minRuns: 2,
  seed: 11,
};

const README = `# Judge example

Everything here is synthetic: no model answered, no judge scored and no person labelled.
\`npm run -s examples -- judge\` writes these files.

- \`judgments.csv\`: two assistants in two runs, and a system that always declines, on 80 items in both orders.
  The simulated judge favours the first slot and longer answers.
- \`labels.csv\`: simulated labels for 30 of the items, in the form that \`--human\` takes.
- \`plan.json\` and \`plan.lock.json\`: a frozen analysis plan.
`;

mkdirSync(FOLDER, { recursive: true });
const files = {
  'judgments.csv': `${judgments.join('\n')}\n`,
  'labels.csv': `${labels.join('\n')}\n`,
  'plan.json': `${JSON.stringify(plan, null, 2)}\n`,
  'plan.lock.json': `${JSON.stringify(freezePlan(plan, { date: '2026-01-01' }), null, 2)}\n`,
  'README.md': README,
};
for (const [name, content] of Object.entries(files)) writeFileSync(new URL(name, FOLDER), content);
