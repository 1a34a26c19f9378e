import type { Certificate } from '@floor/certify';
import { countOf, optionName, withThousands } from '@floor/core';
import { percent } from '../format.js';
import { levelOf } from '../level.js';
import type { Badge } from '../render/badge.js';
import type { Report, Section } from '../report.js';
import { LIMITS_OF_A_PASS } from './audit.js';
import {
  cueSections,
  gateSection,
  repairSections,
  seenSection,
  shareSections,
  unseenSection,
} from './certificate-evidence.js';
import { propensitySections } from './propensity-evidence.js';
import { scopeOf, trainingFacts } from './scope.js';

const TONES = { CERTIFIED: 'good', NOT_CERTIFIED: 'bad', NOT_CERTIFIABLE: 'bad' } as const;

const listed = (gates: readonly string[]): string => gates.join(', ').replace(/, (?=\w+$)/, ' and ');

function summaryOf({
  status,
  reasons,
  gates,
  split,
  source,
  floor,
  floorPerClass,
  scope,
  heldOut,
}: Certificate): string {
  const kept = `${withThousands(split.n)} of ${countOf(source.n, 'row')} (${percent(split.n / source.n)})`;
  const need = `${countOf(floor, 'distinct row')}${floorPerClass > 0 ? `, with ${withThousands(floorPerClass)} in each class` : ''}`;
  if (status === 'CERTIFIED')
    return `${kept} are kept, and they pass every gate${scope?.level ? ` against ${levelOf(scope.level, heldOut.probes)}` : ''}.`;
  if (status === 'NOT_CERTIFIED') return `${kept} are kept, and they fail ${listed(reasons)}.`;
  if (reasons.includes('nothing_to_probe'))
    return 'The source has no wording to probe, so a pass would mean nothing.';
  if (reasons.includes('source_below_floor'))
    return `The source is too small for a pass to mean anything: it has ${countOf(source.n, 'row')}, and needs ${need}.`;
  if (reasons.includes('kept_below_floor')) return `${kept} are kept, which is below the minimum of ${need}.`;
  const failing = Object.keys(gates).filter((gate) => !gates[gate]);
  return `Selection went down to the minimum size, keeping ${kept}, and they still fail ${listed(failing)}.`;
}

/** What would test the rows against stronger readers. `command` is how they were certified. */
function nextLevel({ scope }: Certificate, command: string): string[] {
  if (scope?.level === 'lexical')
    return [
      `A pretrained encoder may still read these rows. To allow for one: \`${command} --embeddings default\``,
    ];
  const step = `A fine-tuned encoder may still read these rows. Score them with floor_eval.finetune in Python, and then: \`${command} --reader-scores reader-scores.jsonl\``;
  return scope?.level === 'embeddings' ? [step] : [];
}

function nextSteps({ status, reasons, repair, inputs, weights, warnings }: Certificate): string[] {
  if (status === 'CERTIFIED') {
    const further = inputs.some(({ role, name }) => role !== 'source' && name !== inputs[0]!.name)
      ? ` and each further input by ${optionName('with')}`
      : '';
    return [
      `Evaluate on the kept rows, and publish certificate.json with them. Given the source${further}, anyone can replay it: \`floor verify CERTIFICATE --source FILE\``,
      LIMITS_OF_A_PASS,
    ];
  }
  const weighted =
    weights && !warnings.some(({ code }) => code === 'no_weights')
      ? "Or keep every row, and take the cues out of each model's score: `floor lift LOG --weights weights.csv`"
      : "Or keep every row, and take the cues out of each model's score: `floor audit FILE --emit-weights weights.csv`, then `floor lift LOG --weights weights.csv`";
  const missing = repair?.rowsShort ? `at least ${countOf(repair.rowsShort, 'distinct row')}` : 'rows';
  return [
    'Do not use the kept rows as a clean benchmark: they are written as certified.json so that you can look at them.',
    ...(reasons.includes('source_below_floor')
      ? [`Add ${missing}: removal cannot help a set of this size.`]
      : []),
    repair?.cues.length
      ? 'Get a worksheet of the rows to edit, and certify again once they are edited: `floor repair FILE --out DIR`'
      : 'If an audit finds a leak, get a worksheet of the rows that its blind reader is surest of: `floor repair FILE --out DIR`',
    ...(reasons.includes('nothing_to_probe') ? [] : [weighted]),
  ];
}

function recordOf({ source, split, replay, issuedAt, revision }: Certificate): Section {
  const credit = revision.startsWith('v1')
    ? 'The protocol is FLOOR, by Honesty.tools (https://www.honesty.tools/floor).'
    : 'The minimum size, gates and statuses follow FLOOR, by Honesty.tools (https://www.honesty.tools/floor).';
  const facts: [string, string][] = [
    ['source SHA-256', source.sha256],
    ['split SHA-256', split.sha256],
    ['issued', issuedAt],
  ];
  return {
    title: 'Record',
    pageOnly: true,
    blocks: [
      { kind: 'facts', facts },
      { kind: 'command', text: replay },
      { kind: 'note', text: credit },
    ],
  };
}

/**
 * A certificate as a person reads it. `described` says how its columns were read, and `command` how it was made.
 *
 * @example
 * renderMarkdown(certificateReport(JSON.parse(stored)));
 */
export function certificateReport(
  certificate: Certificate,
  described: readonly [string, string][] = [],
  command = certificate.replay,
): Report {
  const { name, status, revision, shape, reasons, floor, source } = certificate;
  const sampled =
    source.sampledFrom === undefined ? '' : `, sampled from ${withThousands(source.sampledFrom)}`;
  const facts: [string, string][] = [
    ['protocol', revision],
    ['shape', `${shape}; ${countOf(source.n, 'row')}${sampled}`],
    ...described,
    ['minimum size', countOf(floor, 'row')],
    ['scope', scopeOf(certificate)],
    ...trainingFacts(certificate),
    ...(reasons.length > 0 ? [['reasons', reasons.join(', ')] satisfies [string, string]] : []),
  ];
  return {
    title: `Certificate for ${name}`,
    verdict: {
      label: status,
      tone: TONES[status],
      summary: summaryOf(certificate) + (status === 'CERTIFIED' ? '' : ' These rows are not certified.'),
    },
    sections: [
      { title: 'The benchmark', blocks: [{ kind: 'facts', facts }] },
      ...(certificate.limits
        ? propensitySections(certificate)
        : [gateSection(certificate), unseenSection(certificate)]),
      ...repairSections(certificate),
      ...cueSections(certificate),
      ...shareSections(certificate),
      seenSection(certificate),
      recordOf(certificate),
    ],
    warnings: certificate.warnings,
    next: [...(status === 'CERTIFIED' ? nextLevel(certificate, command) : []), ...nextSteps(certificate)],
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
