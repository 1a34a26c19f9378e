import { render } from 'preact';
import type { Form } from '../forms/form.js';
import { JobPages } from './job-pages.js';

// The build puts them here.
declare const JOB_FORMS: readonly Form[];

// A file dropped on the page would otherwise replace it, and the result with it.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());

const { job } = document.querySelector<HTMLElement>('[data-job]')!.dataset;
const root = document.querySelector('main')!;
root.replaceChildren();
render(<JobPages forms={JOB_FORMS} first={job!} />, root);
