import { render } from 'preact';
import { JOBS } from '../jobs/index.js';
import type { JobName } from '../jobs/job.js';
import { Workbench } from './workbench.js';

// A file that misses its target would otherwise replace the page, and the result with it.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());

const root = document.querySelector<HTMLElement>('[data-job]')!;
render(<Workbench job={JOBS[root.dataset.job as JobName]} />, root);
