import { withThousands } from '@floor/core';
import { type Entry, NOT_REPRODUCED, threePlaces, totalsOf } from '@floor/status';
import type { JSX } from 'preact';
import type { Page } from './page.js';
import { Status, StatusTable } from './status-table.js';

function NotReproduced(): JSX.Element {
  return (
    <div class="scroll" role="group" tabIndex={0} aria-label="Sets published and not reproduced">
      <table class="sets">
        <thead>
          <tr>
            <th scope="col">Set</th>
            <th scope="col">Licence</th>
            <th scope="col" class="number">
              Source → kept
            </th>
            <th scope="col">Published status</th>
            <th scope="col" class="number">
              Worst probe
            </th>
          </tr>
        </thead>
        {NOT_REPRODUCED.map(({ name, credit, licence, source, sampledFrom, kept, unit, status, worst }) => (
          <tbody>
            <tr>
              <th scope="row">
                {name}
                <small>{credit}</small>
              </th>
              <td>{licence}</td>
              <td class="number">
                {withThousands(source)} → {withThousands(kept)}
                <small>
                  {unit}
                  {sampledFrom && `, sampled from ${withThousands(sampledFrom)}`}
                </small>
              </td>
              <td>
                <Status status={status} reasons={[]} />
              </td>
              <td class="number">
                {threePlaces(worst.astar)}
                <small>{worst.name}</small>
              </td>
            </tr>
          </tbody>
        ))}
      </table>
    </div>
  );
}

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
          <b>
            {files.certified} of {files.sets}
          </b>{' '}
          single files certified
        </a>
        <a href="#splits">
          <b>
            {splits.certified} of {splits.sets}
          </b>{' '}
          certified against a training split
        </a>
        <a href="#v1">
          <b>
            {v1.certified} of {v1.sets}
          </b>{' '}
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
