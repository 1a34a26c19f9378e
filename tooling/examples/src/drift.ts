// Writes examples/drift/: two invented engines answer eight questions in four waves. From the third wave on,
// one engine gives other advice on three questions and cites other sites. Nothing else changes.
import { mkdirSync, writeFileSync } from 'node:fs';
import { seeded, shuffle } from '@floor/stats';
import { type Topic, TOPICS } from './drift/topics.js';

const DRAWS = 6;
const WAVES = {
  'week-1': '2025-03-03',
  'week-2': '2025-03-10',
  'week-3': '2025-03-17',
  'week-5': '2025-03-31',
};
const LEADS = ['You should', 'It helps to', 'Try to', 'Remember to', 'Also', 'Be sure to'];
const USUAL_SITES = ['www.example.com', 'docs.example.org', 'forum.example.net'];
const NEW_SITES = ['help.nimbus.example', 'deals.example'];

const random = seeded(1, 'drift example');
const someOf = <Item>(items: readonly Item[]): Item[] =>
  shuffle([...items], random).slice(0, items.length - Number(random.next() < 0.4));

function answer(topic: Topic, changed: boolean): { text: string; urls: string[] } {
  const points = changed ? topic.revised! : topic.points;
  return {
    text: someOf(points)
      .map((point) => `${LEADS[random.below(LEADS.length)]!} ${point}.`)
      .join(' '),
    urls: someOf(changed ? NEW_SITES : USUAL_SITES).map((site) => `https://${site}/${topic.id}`),
  };
}

const lines: string[] = [];
for (const [week, [wave, date]] of Object.entries(WAVES).entries()) {
  let clock = Date.parse(`${date}T09:00:00Z`);
  for (const engine of ['synthetic-a', 'synthetic-b']) {
    for (const topic of TOPICS) {
      const changed = engine === 'synthetic-b' && week >= 2 && topic.revised !== undefined;
      for (let draw = 1; draw <= DRAWS; draw++) {
        const timestamp = new Date((clock += 20_000)).toISOString();
        const { id, question } = topic;
        lines.push(
          JSON.stringify({
            question_id: id,
            engine,
            wave,
            draw,
            timestamp,
            question,
            ...answer(topic, changed),
          }),
        );
      }
    }
  }
}

const folder = new URL('../../../examples/drift/', import.meta.url);
mkdirSync(folder, { recursive: true });
writeFileSync(new URL('answers.jsonl', folder), `${lines.join('\n')}\n`);
