import type { Form } from '../forms/form.js';
import { Intro } from '../parts.js';
import type { Page } from './page.js';

export function jobPage(form: Form): Page {
  const { name, title, summary: description } = form;
  const body = (
    <div class="wrap" data-job={name}>
      <Intro form={form} />
      <noscript>This page does its work in your browser, so it needs JavaScript.</noscript>
    </div>
  );
  return {
    path: `${name}.html`,
    title,
    description,
    section: name,
    hasWorkbench: true,
    hasReport: true,
    body,
  };
}
