import { type Entry, NOT_REPRODUCED, totalsOf } from '@floor/status';
import type { Page } from './page.js';
import { NotReproduced, StatusTable } from './status-table.js';

const share = ({ certified, sets }: ReturnType<typeof totalsOf>): string => `${certified} of ${sets}`;

export function statusPage(entries: readonly Entry[]): Page {
  const [trained, single] = [entries.filter(({ set }) => set.train), entries.filter(({ set }) => !set.train)];
  const [files, v1] = [totalsOf(single, 'propensity'), totalsOf(single, 'v1')];
  const splits = totalsOf(trained, 'propensity');
  const description = 'Which public benchmarks can be cleaned of surface cues, and which cannot.';
  const body = (
    <div class="wrap status-page">
      <header class="intro">
        <p class="eyebrow">Status table</p>
        <h1>Public benchmarks, under one rule</h1>
        <p class="lede">
          {description} Every figure is read from a certificate that Floor wrote, and only the column mapping
          differs between sets.
        </p>
      </header>
      <nav aria-label="Tables" class="totals">
        <a href="#files">
          <b>{share(files)}</b>
          single files certified
        </a>
        <a href="#splits">
          <b>{share(splits)}</b>
          certified against a training split
        </a>
        <a href="#v1">
          <b>{share(v1)}</b>
          certified under v1
        </a>
        <a href="#published">
          <b>{NOT_REPRODUCED.length}</b> published, and not reproduced
        </a>
      </nav>
      <section id="files">
        <h2>Single files</h2>
        <p class="explain">
          Floor’s own protocol, with readers that learn from the other rows of the file. The <b>minimum</b> is
          the number of rows that must be kept. The <b>worst probe</b> is the strongest reader, and its A* is
          how well it ranks the kept labels from wording alone: 0.5 is chance and 1 is perfect. The{' '}
          <b>bound</b> is a 95% upper limit on it. A status is about wording, and says nothing of whether the
          labels are right. <a href="manual/status.html">How to read this table</a>.
        </p>
        <StatusTable entries={single} protocol="propensity" label="Single files" />
      </section>
      <section id="splits">
        <h2>With a training split</h2>
        <p class="explain">
          These sets have a training split. Readers learn from it, as a tuned model would, and each must show
          that it is weak on the kept rows. The <b>bound</b> is a 95% upper limit on the strongest of them.
          The protocol was developed on these sets, so they are no independent test of it.{' '}
          <a href="manual/methods/propensity.html">The method</a>.
        </p>
        <StatusTable entries={trained} protocol="propensity" label="Sets with a training split" />
      </section>
      <section id="v1">
        <h2>Under v1</h2>
        <p class="explain">
          FLOOR as Honesty.tools published it, with the A* of its worst held-out probe. It takes two classes,
          pairs or two options, without groups, which leaves out {files.sets - v1.sets} sets.
        </p>
        <StatusTable entries={single} protocol="v1" label="Sets under v1" />
      </section>
      <section id="published">
        <h2>Published, and not reproduced</h2>
        <p class="explain">
          Honesty.tools published these figures under v1. Floor has not been run on their inputs, so they have
          no certificate here and are in no total above.
        </p>
        <NotReproduced />
      </section>
    </div>
  );
  return { path: 'status.html', title: 'Status of public benchmarks', description, section: 'status', body };
}
