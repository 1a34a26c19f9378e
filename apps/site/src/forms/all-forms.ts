import { describeJob, isSelfContained } from '@floor/pipeline';
import { JOBS } from '@floor/pipeline/jobs';
import { formOf } from './form-of.js';
import type { Form } from './form.js';

export const FORMS: readonly Form[] = JOBS.map(describeJob).filter(isSelfContained).map(formOf);

export const formNamed = (name: string): Form => FORMS.find((form) => form.name === name)!;
