import { fileURLToPath } from 'node:url';
import type { Certificate } from '@floor/certify';
import { withThousands } from '@floor/core';
import { format, resolveConfig } from 'prettier';
import { type Entry, totalsOf } from './entries.js';
import { shareKept, threePlaces } from './figures.js';

export const STATUS_PAGE = fileURLToPath(new URL('../../../docs/status.md', import.meta.url));

const HEAD = ['Set', 'Rows', 'Status', 'Kept', 'Strongest reader', 'Bound', 'Under v1'];
const RULE = ['-', '-:', '-', '-:', '-', '-:', '-'];

const statusOf = ({ status, reasons }: Certificate): string =>
  `${status}${reasons.includes('source_below_floor') ? ' †' : ''}`;

function tableOf(entries: readonly Entry[]): string {
  const rows = entries
    .filter(({ protocol }) => protocol === 'propensity')
    .map(({ set, certificate }) => {
      const v1 = entries.find((entry) => entry.set === set && entry.protocol === 'v1')?.certificate;
      const { worst } = certificate.heldOut;
      return [
        set.name,
        withThousands(certificate.source.n),
        statusOf(certificate),
        shareKept(certificate),
        worst ? `${worst.name} ${threePlaces(worst.astar)}` : 'n/a',
        threePlaces(certificate.bound),
        v1 ? statusOf(v1) : 'n/a',
      ];
    });
  const [propensity, v1] = [totalsOf(entries, 'propensity'), totalsOf(entries, 'v1')];
  return [
    `\`propensity\` certifies ${propensity.certified} of ${propensity.sets} sets, and v1 ${v1.certified} of the ${v1.sets} that it applies to.\n`,
    ...[HEAD, RULE, ...rows].map((cells) => `| ${cells.join(' | ')} |`),
  ].join('\n');
}

/** A file's text as the formatter wants it. */
export async function formatted(text: string, filepath: string): Promise<string> {
  return format(text, { ...(await resolveConfig(filepath)), filepath });
}

function splitTableOf(entries: readonly Entry[]): string {
  const head = [
    'Set',
    'Rows',
    'Trained on',
    'Overlap',
    'Status',
    'Kept',
    'Strongest reader',
    'Bound',
    'Effective rows',
  ];
  const rows = entries.map(({ set, certificate }) => {
    const { source, scope, overlap, status, limits, bound, weights } = certificate;
    const strongest = limits!.toSorted((a, b) => b.auroc - a.auroc)[0]!;
    return [
      set.name,
      ...[source.n, scope!.trainedOn, overlap!.n].map(withThousands),
      status,
      shareKept(certificate),
      `${strongest.name} ${threePlaces(strongest.auroc)}`,
      threePlaces(bound),
      withThousands(Math.round(weights!.effectiveRows)),
    ];
  });
  const rule = ['-', '-:', '-:', '-:', '-', '-:', '-', '-:', '-:'];
  return [head, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function withBlock(page: string, name: string, text: string): Promise<string> {
  const block = new RegExp(`(?<=<!-- ${name}:start -->\n)[^]*(?=<!-- ${name}:end -->)`);
  if (!block.test(page)) throw new Error(`${STATUS_PAGE} has lost the comments that mark its table.`);
  return formatted(
    page.replace(block, () => `\n${text}\n\n`),
    STATUS_PAGE,
  );
}

/** The status page, with its table of single files written from these certificates. */
export const withTable = (page: string, entries: readonly Entry[]): Promise<string> =>
  withBlock(page, 'status', tableOf(entries));

/** The same for its table of sets with a training split. */
export const withSplitTable = (page: string, entries: readonly Entry[]): Promise<string> =>
  withBlock(page, 'splits', splitTableOf(entries));
