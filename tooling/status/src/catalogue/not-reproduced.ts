/** A certificate that Honesty.tools published, whose input Floor has not been run on. */
export interface PublishedOnly {
  name: string;
  licence: string;
  credit: string;
  unit: 'items' | 'pairs';
  source: number;
  sampledFrom?: number;
  kept: number;
  status: 'NOT_CERTIFIABLE';
  worst: { name: string; astar: number };
}

const status = 'NOT_CERTIFIABLE';
const HALUEVAL = {
  licence: 'MIT',
  credit: 'Li, Cheng, Zhao, Nie and Wen',
  unit: 'pairs',
  source: 2000,
  sampledFrom: 10_000,
  kept: 1027,
  status,
} as const;

export const NOT_REPRODUCED: readonly PublishedOnly[] = [
  {
    name: 'aperture/knowledge-prominence-v3',
    licence: 'Apache-2.0',
    credit: 'Kevin Russell, Aperture',
    unit: 'items',
    source: 1968,
    kept: 1011,
    status,
    worst: { name: 'char_ngram', astar: 0.761 },
  },
  {
    name: 'bielik-entity-familiarity-v2',
    licence: 'MIT',
    credit: 'Grzegorz Brzezinka',
    unit: 'items',
    source: 1440,
    kept: 1440,
    status,
    worst: { name: 'char_ngram', astar: 0.846 },
  },
  { name: 'halueval/dialogue', ...HALUEVAL, worst: { name: 'char_ngram', astar: 0.823 } },
  { name: 'halueval/qa', ...HALUEVAL, worst: { name: 'punct', astar: 0.924 } },
  { name: 'halueval/summarization', ...HALUEVAL, worst: { name: 'char_ngram', astar: 0.944 } },
  {
    name: 'ragtruth/responses',
    licence: 'MIT',
    credit: 'Niu et al.',
    unit: 'items',
    source: 4000,
    sampledFrom: 8000,
    kept: 2052,
    status,
    worst: { name: 'caps', astar: 0.608 },
  },
];
