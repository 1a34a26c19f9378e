import { describe, it } from 'vitest';
import { BROWSER } from './harness/open-site.js';
import { withSite } from './harness/visit.js';
import { access } from './suites/access.js';
import { faults } from './suites/faults.js';
import { form } from './suites/form.js';
import { jobs } from './suites/jobs.js';
import { pages } from './suites/pages.js';
import { privacy } from './suites/privacy.js';
import { work } from './suites/work.js';

const NO_BROWSER = "the site's browser tests: there is no chromium on PATH (or in FLOOR_BROWSER)";

// The suites are one file so that they share one build and one browser.
if (BROWSER) {
  describe('the site', () => {
    withSite();
    describe('jobs', jobs);
    describe('bad input', faults);
    describe('the form', form);
    describe('work that goes on', work);
    describe('privacy', privacy);
    describe('pages', pages);
    describe('access', access);
  });
} else if (process.env.FLOOR_REQUIRE_BROWSER) {
  it('has a browser', () => {
    throw new Error(`Cannot run ${NO_BROWSER}`);
  });
} else {
  process.stderr.write(`Skipped ${NO_BROWSER}\n`);
  it.skip(NO_BROWSER);
}
