import type { Retest, Verification } from '@floor/certify';
import { countOf, optionName, present, sentences, withThousands } from '@floor/core';
import { facts, list, pageSection, paragraph, type Part, section } from '../blocks.js';
import { fixed, percent } from '../format.js';
import { levelOf } from '../level.js';
import type { Report, Section } from '../report.js';
import { failuresInWords, gateTable } from './certificate-evidence.js';
import { evidenceAt } from './propensity-evidence.js';

const DIFFERENCES_SHOWN = 20;
const USUAL_TOLERANCE = 0.55;

const failureOf = ({ gates, floor, bound }: Retest): string =>
  Object.values(gates).every(Boolean)
    ? `they are fewer than the minimum of ${countOf(floor, 'distinct row')}`
    : failuresInWords(gates) +
      (typeof bound === 'number'
        ? `. A classifier may tell right from wrong up to ${percent(bound)} of the time, where chance is 50%`
        : '');

function summaryOf({ verdict, differences, status, recorded, retests, unchecked }: Verification): string {
  if (!recorded)
    return `The certificate is not what these files give: ${countOf(differences.length, 'difference')}.`;
  const { revision, kept, level, tolerance = USUAL_TOLERANCE } = recorded;
  const failed = retests.find((each) => each.status !== 'CERTIFIED');
  if (failed) {
    const against = failed.isChallenge ? 'Against your readers' : `Under today's ${failed.revision}`;
    return `The certificate is intact, but does not hold. ${against}, its ${countOf(kept, 'kept row')} fail: ${failureOf(failed)}.`;
  }
  return sentences(
    verdict === 'VERIFIED'
      ? `The certificate is intact and replays in full, with the status ${status}.`
      : `The certificate is intact, with the status ${status}. It was made by ${revision}, which is no longer replayed.`,
    ...retests.map(
      (each) =>
        `Its kept rows pass the gates of ${each.revision}${each.isChallenge ? ' against your readers' : ''}.`,
    ),
    status === 'CERTIFIED' && level && `Its claim covers ${levelOf(level, recorded.limits)}.`,
    tolerance > USUAL_TOLERANCE &&
      `It allows a classifier ${percent(tolerance)}, and the default tolerance is ${percent(USUAL_TOLERANCE)}.`,
    `Not checked: ${unchecked.join('; ')}.`,
  );
}

function retestSection(retest: Retest, recorded: NonNullable<Verification['recorded']>): Part<Section> {
  const { revision, bound, kept, of } = recorded;
  const then = typeof bound === 'number' ? `, and ${fixed(bound)} in the certificate, under ${revision}` : '';
  return pageSection(
    retest.isChallenge ? 'Your challenge' : "Today's gates",
    facts(
      ['kept', `${withThousands(kept)} of ${countOf(of, 'row')}`],
      ['bound', `${fixed(retest.bound)} now${then}`],
    ),
    gateTable(retest.gates, (gate) => evidenceAt(gate, retest)),
  );
}

function nextStep({ verdict, status, retests }: Verification): string[] {
  const isChallenged = retests.some(({ isChallenge }) => isChallenge);
  if (verdict === 'NOT_UPHELD')
    return [`Certify the source again${isChallenged ? ', with the same readers' : ''}.`];
  if (verdict === 'NOT_VERIFIED') {
    return status
      ? ['Do not rely on this certificate. Certify the source again for a true one.']
      : ['Find the exact file that was certified; a change of line endings is enough to alter a hash.'];
  }
  if (status !== 'CERTIFIED')
    return ['Its rows are not certified, so there is no claim to rely on or to challenge.'];
  const stronger = ['train', 'embeddings', 'readerScores'].map((option) => optionName(option));
  return isChallenged ? [] : [`To challenge it with a stronger reader, give one of ${stronger.join(', ')}.`];
}

/** The outcome of a verification, as a person reads it. @internal */
export function verificationReport(verification: Verification, file: string): Report {
  const { verdict, verified, differences, recorded, retests, outputsChecked, warnings } = verification;
  const more = differences.length - DIFFERENCES_SHOWN;
  const items = differences.slice(0, DIFFERENCES_SHOWN).map(({ message }) => message);
  if (more > 0) items.push(`…and ${more} more, which the JSON result lists`);
  const beside = section('Files that agree with it', paragraph(outputsChecked.join(', ')));
  return {
    title: `Verification of ${file}`,
    verdict: { label: verdict, tone: verified ? 'good' : 'bad', summary: summaryOf(verification) },
    sections: recorded
      ? present([...retests.map((retest) => retestSection(retest, recorded)), beside])
      : present([section('What differs', list(items))]),
    warnings,
    next: nextStep(verification),
  };
}
