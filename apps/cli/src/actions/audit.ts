import { runAudit, type RunAuditOptions } from '@floor/pipeline/certify';
import type { Action } from '../command.js';

interface Flags extends RunAuditOptions {
  labelsFile?: string;
  against?: string;
}

export const action: Action<Flags> = async ([file], flags, session) => {
  const files = {
    source: await session.read(file!),
    labels: flags.labelsFile === undefined ? undefined : await session.read(flags.labelsFile),
    against: flags.against === undefined ? undefined : await session.read(flags.against),
  };
  const outcome = await runAudit(files, flags, session.controls);
  return session.finish(outcome, outcome.files);
};
