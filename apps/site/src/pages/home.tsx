import { type Entry, totalsOf } from '@floor/status';
import { formNamed } from '../forms/all-forms.js';
import { FloorPicture, type LiftResult } from './floor-picture.js';
import { HOW_TO_INSTALL, type Page } from './page.js';

/** The jobs that answer each question, and its floor. */
const WAYS_IN: [jobs: string[], floor: string][] = [
  [['audit', 'certify', 'repair', 'verify'], 'what a classifier gets from the wording alone'],
  [['lift'], 'what a trivial solver scores'],
  [['compare', 'power'], 'how much two equal systems differ by luck'],
  [['items'], 'the questions that every system solves'],
  [['judge'], 'what a blank answer is given'],
  [['drift'], 'how much repeats differ anyway'],
];

export function homePage(lift: LiftResult, entries: readonly Entry[]): Page {
  const single = entries.filter(({ set }) => !set.train);
  const { sets, certified, tooSmall } = totalsOf(single, 'propensity');
  const ways = WAYS_IN.map(([jobs, floor]) => ({ job: formNamed(jobs[0]!), jobs, floor }));
  const body = (
    <>
      <section class="hero">
        <div class="wrap">
          <div>
            <h1>How much of that score was free?</h1>
            <p class="lede">
              Every evaluation has a floor: the score that comes from doing no real work. Pick the longest
              option, hand in a blank answer, leave the task untouched. Floor measures it, and tells you what
              is left above it.
            </p>
            <p class="actions">
              <a class="button primary" href="audit.html">
                Audit a benchmark
              </a>
              <a class="button" href="audit.html#example">
                See an example
              </a>
            </p>
            <p class="aside">
              It runs in this tab. Your files never leave your machine. For a terminal or CI,{' '}
              <a href={HOW_TO_INSTALL}>get the floor command</a>.
            </p>
          </div>
          <FloorPicture lift={lift} />
        </div>
      </section>

      <section class="wrap band">
        <h2>Six questions, six floors</h2>
        <ul class="ways">
          {ways.map(({ job, jobs, floor }) => (
            <li>
              <p class="eyebrow">{jobs.join(' · ')}</p>
              <h3>
                <a href={`${job.name}.html`}>{job.question}</a>
              </h3>
              <p>{job.summary}</p>
              <p class="its-floor">The floor is {floor}.</p>
              <a href={`${job.name}.html#example`}>
                Run the {job.name} example<span aria-hidden="true"> →</span>
              </a>
            </li>
          ))}
        </ul>
      </section>

      <section class="wrap band halves">
        <div>
          <h2>{sets} public sets, one rule</h2>
          <dl class="tally">
            {[
              [certified, 'certified'],
              [sets - certified - tooSmall, 'failed a gate, or kept too few'],
              [tooSmall, 'too small to certify'],
            ].map(([count, label]) => (
              <div>
                <dt>{label}</dt>
                <dd>{count}</dd>
              </div>
            ))}
          </dl>
          <p>
            Each has a certificate that you can replay, and the failures stay in the table.{' '}
            <a href="status.html">See the status table</a>.
          </p>
        </div>
        <div>
          <h2 id="what-a-pass-does-not-mean">What a pass does not mean</h2>
          <p>
            A certificate says that a stated set of classifiers could not recover the labels from the wording.
            It does not say that the labels are right, that no model has trained on them, or that a stronger
            one would fail too.
          </p>
          <p>
            A lift, a comparison or a judge’s score that meets its bar holds for tasks like those given, and
            against the floors given. NO_DRIFT says that no change was found, and a small one can be missed.
          </p>
          <p>
            Every method, with its sources and its limits, is in <a href="manual/index.html">the manual</a>.
          </p>
        </div>
      </section>
    </>
  );
  return {
    path: 'index.html',
    title: 'Floor: how much of that score was free?',
    description: 'Audit benchmarks, and measure lift, judges and drift against their floor, in your browser.',
    body,
  };
}
