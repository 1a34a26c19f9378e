import type { Shape } from '@floor/certify';
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Control, controlsOf, type Job, type Value, type Values } from '../jobs/job.js';
import type { Failure } from '../workers/messages.js';
import { loadExample } from './example.js';
import { Field } from './field.js';
import { activeControls, activeValues, commandFor, placeOf, PLACES } from './form.js';
import { Preview } from './preview.js';
import { Result } from './result.js';
import { RunBar } from './run-bar.js';
import { ShapeField } from './shape-field.js';
import { useInspection } from './use-inspection.js';
import { useRun } from './use-run.js';
import { Welcome } from './welcome.js';

interface Notice {
  place: string;
  message: string;
}

const without = (values: Values, isDropped: (key: string) => boolean): Values =>
  Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== undefined && !isDropped(key)));

export function Workbench({ job }: { job: Job }): JSX.Element {
  const [values, setValues] = useState<Values>({});
  const [chosenShape, setChosenShape] = useState<Shape>();
  const [refusal, setRefusal] = useState<Notice>();
  const { run, start, stop } = useRun(job);
  const given = useMemo(
    () => activeValues(activeControls(job, values, chosenShape), values),
    [job, values, chosenShape],
  );
  const { inspection, isReading } = useInspection(job, given);
  const shape = chosenShape ?? inspection?.recognised?.shape;
  const controls = activeControls(job, values, shape);
  const hasShapes = job.columns.some(({ shapes }) => shapes);
  const isMisread = chosenShape !== undefined && inspection?.recognised?.shape !== chosenShape;

  // A result never outlives the form that it came from.
  const edit = (next: Values, nextShape: Shape | undefined): void => {
    stop('idle');
    setRefusal(undefined);
    setValues(next);
    setChosenShape(nextShape);
  };
  const change = (control: Control, value: Value | undefined): void => {
    const hasNewColumns = control.key === 'files' || control.key === 'header';
    const isStale = (key: string): boolean =>
      hasNewColumns &&
      controlsOf(job).some((other) => other.key === key && (other.kind === 'column' || other.shapes));
    const keptShape = control.shapes ? shape : chosenShape;
    edit(without({ ...values, [control.key]: value }, isStale), hasNewColumns ? undefined : keptShape);
  };
  const runExample = (): void => {
    loadExample(job).then(
      (example) => {
        edit(example, undefined);
        start(example);
      },
      () => setRefusal({ place: 'files', message: 'The example did not load. Check the connection.' }),
    );
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const missing = job.inputs.find(({ key }) => values[key] === undefined);
    const hasOwnColumn = job.columns.some(({ key, shapes }) => shapes?.length === 1 && key in given);
    const isUnmapped = isMisread && (!hasOwnColumn || (!isReading && inspection?.recognised !== undefined));
    if (missing) setRefusal({ place: missing.key, message: 'Choose a file first.' });
    else if (isUnmapped) setRefusal({ place: PLACES.shape, message: 'Choose the columns for this shape.' });
    else start(given);
  };

  const noticeOf = (failure?: Failure): Notice | undefined =>
    failure && {
      place: placeOf(failure, activeControls(job, values, chosenShape), values),
      message: failure.message,
    };
  const stopped = refusal ?? noticeOf(run.state === 'failed' ? run.failure : undefined);
  const notice = stopped ?? (run.state === 'done' ? undefined : noticeOf(inspection?.failure));
  const faultAt = (place: string): string | undefined =>
    notice?.place === place ? notice.message : undefined;

  useEffect(() => {
    if (location.hash === '#example') runExample();
  }, []);
  useEffect(() => {
    const control = document.getElementById(notice?.place ?? '');
    control?.closest('details')?.setAttribute('open', '');
    if (stopped) control?.focus();
    control?.closest('[data-control]')?.scrollIntoView({ block: 'nearest' });
  }, [notice?.place, refusal, run.state]);

  const setInMore = job.more.filter(({ key }) => key in given).length;
  const fields = (list: readonly Control[]): JSX.Element[] =>
    list
      .filter((control) => controls.includes(control))
      .filter(({ key, shapes }) => !shapes || shape !== undefined || notice?.place === key || key in values)
      .map((control) => (
        <Field
          key={control.key}
          control={control}
          value={values[control.key]}
          onChange={(value) => change(control, value)}
          inspection={isMisread ? { keys: inspection?.keys } : inspection}
          fault={faultAt(control.key)}
          isMain={list === job.inputs}
        />
      ));

  return (
    <div class="workbench">
      <form class="panel" onSubmit={submit} aria-label="Input and settings" aria-busy={isReading}>
        <div class="inputs">{fields(job.inputs)}</div>
        {job.columns.length > 0 && (inspection ?? stopped) && values.files && (
          <fieldset>
            <legend>Columns</legend>
            {hasShapes && (
              <ShapeField
                shape={shape}
                onChange={(next) => edit(values, next)}
                fault={faultAt(PLACES.shape)}
              />
            )}
            {fields(job.columns)}
          </fieldset>
        )}
        {job.settings.length > 0 && (
          <fieldset>
            <legend>Settings</legend>
            {fields(job.settings)}
          </fieldset>
        )}
        {job.more.length > 0 && (
          <details class="more">
            <summary>More settings {setInMore > 0 && <small>{setInMore} set</small>}</summary>
            {fields(job.more)}
          </details>
        )}
        <RunBar
          label={`Run ${job.name}`}
          run={run}
          onCancel={() => stop('cancelled')}
          fault={faultAt(PLACES.run)}
        />
      </form>
      <div class="output">
        {inspection?.preview && (
          <Preview
            preview={inspection.preview}
            recognised={isMisread ? undefined : inspection.recognised}
            isOpen={run.state !== 'done'}
          />
        )}
        {run.state === 'done' && <Result result={run.result} command={commandFor(job, given)} />}
        {run.state !== 'done' && !inspection?.preview && <Welcome job={job} onExample={runExample} />}
      </div>
    </div>
  );
}
