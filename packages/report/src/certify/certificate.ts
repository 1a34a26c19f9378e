import type { Certificate } from '@floor/certify';
import { countOf, present, sentences, withThousands } from '@floor/core';
import { facts, note, pageSection, type Part } from '../blocks.js';
import { percent } from '../format.js';
import { levelOf } from '../level.js';
import type { Badge } from '../render/badge.js';
import type { Report, Section } from '../report.js';
import { LIMITS_OF_A_PASS } from './audit.js';
import {
  cueSection,
  failuresInWords,
  gateSection,
  repairSection,
  seenSection,
  shareSections,
  unseenSection,
} from './certificate-evidence.js';
import { propensitySections } from './propensity-evidence.js';
import { readAs, scopeOf, trainingFacts } from './scope.js';

const TONES = { CERTIFIED: 'good', NOT_CERTIFIED: 'bad', NOT_CERTIFIABLE: 'bad' } as const;

function summaryOf(certificate: Certificate): string {
  const { status, reasons, gates, split, source, floor, floorPerClass, scope, repair, heldOut } = certificate;
  const kept = `${withThousands(split.n)} of ${countOf(source.n, 'row')} (${percent(split.n / source.n)})`;
  const need = `${countOf(floor, 'distinct row')}${floorPerClass > 0 ? `, with ${withThousands(floorPerClass)} in each class` : ''}`;
  const [before, after] = [certificate.heldOutSource, heldOut].map(({ probes }) => {
    const overall = probes.filter(({ weak, stratum = '_all' }) => !weak && stratum === '_all');
    return percent(Math.max(0.5, ...overall.map(({ astar }) => astar)));
  });
  if (status === 'CERTIFIED')
    return `${kept} are kept, and they hold against ${levelOf(scope?.level ?? 'lexical', heldOut.probes)}. The best of those tells right from wrong ${before!} of the time in the source and ${after!} in the kept rows, where chance is 50%.`;
  if (status === 'NOT_CERTIFIED') return `${kept} are kept, but ${failuresInWords(gates)}.`;
  if (reasons.includes('nothing_to_probe'))
    return 'The source has no wording to probe, so a pass would mean nothing.';
  if (reasons.includes('source_below_floor'))
    return `The source is too small for a pass to mean anything: it has ${countOf(source.n, 'row')}${repair?.rowsShort && source.n >= floor ? ', which count for less as they go together' : ''}, and needs ${need}.`;
  if (reasons.includes('kept_below_floor')) return `${kept} are kept, which is below the minimum of ${need}.`;
  return `${kept} are kept, which is as few as may be, but ${failuresInWords(gates)}.`;
}

/** The commands that go on from a certificate, with the paths that its maker gave. */
export type CertificateCommands = Partial<Record<'certify' | 'verify' | 'repair' | 'lift', string>>;

function nextSteps(certificate: Certificate, commands: CertificateCommands): string[] {
  const { status, reasons, repair, weights, warnings, scope, replay } = certificate;
  const { verify = 'floor verify CERTIFICATE --source FILE', lift = 'floor lift LOG --weights weights.csv' } =
    commands;
  const again = commands.certify ?? replay;
  if (status === 'CERTIFIED')
    return present([
      scope?.level === 'lexical' &&
        `A pretrained encoder may still read these rows. To allow for one: \`${again} --embeddings default\``,
      scope?.level === 'embeddings' &&
        `A fine-tuned encoder may still read these rows. Score them with floor_eval.finetune in Python, and then: \`${again} --reader-scores reader-scores.jsonl\``,
      `Evaluate on the kept rows, and publish certificate.json with them. Anyone can then replay it: \`${verify}\``,
      LIMITS_OF_A_PASS,
    ]);
  const missing = repair?.rowsShort ? `at least ${countOf(repair.rowsShort, 'distinct row')}` : 'rows';
  const hasWeights =
    weights && weights.balanced !== false && !warnings.some(({ code }) => code === 'no_weights');
  return present([
    reasons.includes('source_below_floor') && `Add ${missing}: removal cannot help a set of this size.`,
    `Get a worksheet of the rows to edit, and certify again once they are edited: \`${commands.repair ?? 'floor repair FILE --out DIR'}\``,
    hasWeights && `Or keep every row, and take the cues out of each model's score: \`${lift}\``,
    'The kept rows are written so that you can look at them. Do not use them as a clean benchmark.',
  ]);
}

function recordSection({ source, split, replay, issuedAt, revision }: Certificate): Part<Section> {
  const owed = revision.startsWith('v1') ? 'The protocol is' : 'The minimum size, gates and statuses follow';
  return pageSection(
    'Record',
    facts(['source SHA-256', source.sha256], ['split SHA-256', split.sha256], ['issued', issuedAt]),
    { kind: 'command', text: replay },
    note(owed, 'FLOOR, by Honesty.tools (https://www.honesty.tools/floor).'),
  );
}

/**
 * A certificate as a person reads it. `described` says how its columns were read, and `commands` how to go on.
 *
 * @example
 * renderMarkdown(certificateReport(JSON.parse(stored)));
 */
export function certificateReport(
  certificate: Certificate,
  described: readonly [string, string][] = [],
  commands: CertificateCommands = {},
): Report {
  const { name, status, revision, shape, reasons, floor, source } = certificate;
  const sampled =
    source.sampledFrom === undefined ? '' : `, sampled from ${withThousands(source.sampledFrom)}`;
  const reading = facts(
    ['protocol', revision],
    ['shape', `${shape}; ${countOf(source.n, 'row')}${sampled}`],
    ...described,
    ['minimum size', countOf(floor, 'row')],
    ['scope', scopeOf(certificate)],
    ...trainingFacts(certificate),
    ['reasons', reasons.join(', ')],
  );
  const summary = sentences(
    summaryOf(certificate),
    status !== 'CERTIFIED' && 'These rows are not certified.',
  );
  return {
    title: `Certificate for ${name}`,
    verdict: { label: status, tone: TONES[status], summary },
    sections: present([
      cueSection(certificate),
      readAs(source.n, described),
      ...shareSections(certificate),
      repairSection(certificate),
      pageSection('The benchmark', reading),
      ...(certificate.limits
        ? propensitySections(certificate)
        : [gateSection(certificate), unseenSection(certificate)]),
      seenSection(certificate),
      recordSection(certificate),
    ]),
    warnings: certificate.warnings,
    next: nextSteps(certificate, commands),
  };
}

/** A certificate's status, for `renderBadge`. @internal */
export function certificateBadge({ status, revision, split, source, scope }: Certificate): Badge {
  const level = scope?.level
    ? `, ${{ lexical: 'word-level', embeddings: 'pretrained encoder', custom: 'named readers' }[scope.level]}`
    : '';
  const kept = status === 'CERTIFIED' ? `, ${percent(split.n / source.n)} kept` : '';
  return {
    label: `floor ${revision}`,
    message: status.toLowerCase().replace('_', ' ') + kept + level,
    tone: TONES[status],
  };
}
