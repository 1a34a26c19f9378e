import type { JobControls } from '@floor/core';
import type { Outcome } from '@floor/pipeline';
import type { JobName } from '../jobs/job.js';
import type { Given } from './options.js';

type Runner = (given: Given & { issuedAt: string }, controls: JobControls) => Promise<Outcome>;

/** The same functions that the command line calls. Each loads when its job first runs. */
export const RUNNERS: Readonly<Record<JobName, Runner>> = {
  async audit({ file, options }, controls) {
    const { runAudit } = await import('@floor/pipeline/certify');
    const inputs = { source: file('files')!, labels: file('labelsFile'), against: file('against') };
    return runAudit(inputs, options, controls);
  },
  async certify({ file, files, options, issuedAt }, controls) {
    const { runCertify } = await import('@floor/pipeline/certify');
    const inputs = {
      source: file('files')!,
      labels: file('labelsFile'),
      readerScores: files('readerScores'),
      scores: files('scores'),
    };
    return runCertify(inputs, { ...options, issuedAt }, controls);
  },
  async verify({ file, files }, controls) {
    const { runVerify } = await import('@floor/pipeline/certify');
    return runVerify({ certificate: file('files')!, inputs: [file('source')!, ...files('with')] }, controls);
  },
  async lift({ files, options }, controls) {
    const { runLift } = await import('@floor/pipeline/lift');
    return runLift(files('files'), options, controls);
  },
  async judge({ file, files, options }, controls) {
    const { runJudge } = await import('@floor/pipeline/judge');
    const extra = {
      categories: file('categories'),
      human: file('human'),
      plan: file('plan'),
      lock: file('lock'),
    };
    return runJudge(files('files'), { ...options, ...extra }, controls);
  },
  async drift({ file, files, options }, controls) {
    const { runDrift } = await import('@floor/pipeline/drift');
    return runDrift(files('files'), { stopwords: file('stopwordsFile'), ...options }, controls);
  },
};
