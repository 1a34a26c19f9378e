import type { Shape } from '@floor/certify';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import {
  allDropped,
  type Control,
  type Dropped,
  droppedIn,
  type Form,
  MAIN,
  type Value,
  type Values,
} from '../forms/form.js';
import type { Failure } from '../workers/answers.js';
import { fromDrag, fromSite } from './dropped.js';
import { activeControls, activeValues, afterChange, afterDrop, replacesTheFile } from './edits.js';
import { loadExample } from './example.js';
import { Field } from './field.js';
import { placeOf, PLACES } from './places.js';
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

const A_CERTIFICATE_OF_THE_SITE = /^#status\/[\w.-]+\.json$/;

export function Workbench({ form, isShown }: { form: Form; isShown: boolean }): JSX.Element | null {
  const [values, setValues] = useState<Values>({});
  const [chosenShape, setChosenShape] = useState<Shape>();
  const [refusal, setRefusal] = useState<Notice>();
  const { run, start, stop } = useRun(form);
  const given = useMemo(() => activeValues(activeControls(form, chosenShape), values), [values, chosenShape]);
  const { inspection, isReading } = useInspection(form, given);
  const shape = chosenShape ?? inspection?.shape;
  const controls = activeControls(form, shape);
  const inGroup = (wanted: Control['group']): Control[] => controls.filter(({ group }) => group === wanted);
  const missing = inGroup('inputs').find(({ key, kind }) => kind === 'file' && !(key in values));
  // The user chose a shape, and the columns are still read as another.
  const isOtherShape = inspection?.shape !== undefined && inspection.shape !== shape;

  // A result never outlives the form that it came from.
  const edit = (next: (now: Values) => Values, nextShape?: Shape): void => {
    stop('idle');
    setRefusal(undefined);
    setValues(next);
    setChosenShape(nextShape);
  };
  const change = (control: Control, valueOf: (now: Values) => Value | undefined): void => {
    // Or a reload would put the example in the place of the user's own work.
    history.replaceState(null, '', location.pathname);
    const startsOver = control.key === 'header' || replacesTheFile(values, control.key, valueOf(values));
    const keptShape = control.shapes ? shape : chosenShape;
    edit(
      (now) => afterChange(form, now, control, valueOf(now), isOtherShape ? undefined : inspection),
      startsOver ? undefined : keptShape,
    );
  };
  const take = (control: Control, coming: Promise<Dropped[]>): void => {
    const refuse = (message: string): void => setRefusal({ place: control.key, message });
    coming.then(
      (dropped) => {
        if (dropped.some(({ files }) => files.length === 0)) refuse('That folder holds no file.');
        else if (dropped.length > 1 && !control.multiple)
          refuse(`This takes one file or folder, and ${dropped.length} were dropped.`);
        else if (dropped.length > 0)
          change(control, (now) => afterDrop(control, droppedIn(now[control.key]), dropped));
      },
      () => refuse('It did not load. Try again.'),
    );
  };
  const runExample = (): void => {
    loadExample(form).then(
      (example) => {
        edit(() => example);
        start(example);
      },
      () => setRefusal({ place: MAIN, message: 'The example did not load. Check the connection.' }),
    );
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const hasOwnColumn = inGroup('columns').some(({ key, shapes }) => shapes?.length === 1 && key in given);
    if (missing) setRefusal({ place: missing.key, message: 'Choose a file first.' });
    else if (isOtherShape && !(hasOwnColumn && isReading))
      setRefusal({ place: PLACES.shape, message: 'Choose the columns for this shape.' });
    else start(given);
  };

  const noticeOf = (failure?: Failure): Notice | undefined =>
    failure && { place: placeOf(failure, controls), message: failure.message };
  const stopped = refusal ?? noticeOf(run.state === 'failed' ? run.failure : undefined);
  const notice = stopped ?? (run.state === 'done' ? undefined : noticeOf(inspection?.failure));
  const faultAt = (place: string): string | undefined =>
    notice?.place === place ? notice.message : undefined;

  useEffect(() => {
    if (isShown && location.hash === '#example') runExample();
    if (isShown && A_CERTIFICATE_OF_THE_SITE.test(location.hash))
      take(controls[0]!, Promise.all([fromSite(location.hash.slice(1))]));
  }, []);
  useLayoutEffect(() => {
    // A file that misses its target goes to the first input that is still empty, or else to the job's own.
    const onDrop = ({ dataTransfer }: DragEvent): void =>
      take(missing ?? controls[0]!, fromDrag(dataTransfer!));
    if (isShown) addEventListener('drop', onDrop);
    return () => removeEventListener('drop', onDrop);
  });
  useEffect(() => {
    const control = isShown ? document.getElementById(notice?.place ?? '') : null;
    control?.closest('details')?.setAttribute('open', '');
    if (stopped) control?.focus();
    control?.closest('[data-control]')?.scrollIntoView({ block: 'nearest' });
  }, [notice?.place, refusal, run.state, isShown]);
  if (!isShown) return null;

  const setInMore = inGroup('more').filter(({ key }) => key in given).length;
  const fields = (group: Control['group']): JSX.Element[] =>
    inGroup(group)
      .filter(({ key, shapes }) => !shapes || shape !== undefined || notice?.place === key || key in values)
      .map((control) => (
        <Field
          key={control.key}
          control={control}
          value={values[control.key]}
          onChange={(value) => change(control, () => value)}
          onDrop={(coming) => take(control, coming)}
          inspection={isOtherShape ? { keys: inspection.keys } : inspection}
          fault={faultAt(control.key)}
        />
      ));
  const hasShapes = form.controls.some(({ shapes }) => shapes);

  return (
    <div class="workbench">
      <form class="panel" onSubmit={submit} aria-label="Input and settings" aria-busy={isReading}>
        <div class="inputs">{fields('inputs')}</div>
        {inGroup('columns').length > 0 && (inspection ?? stopped) && MAIN in values && (
          <fieldset>
            <legend>Columns</legend>
            {hasShapes && (
              <ShapeField
                shape={shape}
                onChange={(next) => edit((now) => now, next)}
                fault={faultAt(PLACES.shape)}
              />
            )}
            {fields('columns')}
          </fieldset>
        )}
        {inGroup('settings').length > 0 && (
          <fieldset>
            <legend>Settings</legend>
            {fields('settings')}
          </fieldset>
        )}
        {inGroup('more').length > 0 && (
          <details class="more">
            <summary>More settings {setInMore > 0 && <small>{setInMore} set</small>}</summary>
            {fields('more')}
          </details>
        )}
        <RunBar
          label={`Run ${form.name}`}
          run={run}
          onCancel={() => stop('cancelled')}
          fault={faultAt(PLACES.run)}
        />
      </form>
      <div class="output">
        {inspection?.preview && (
          <Preview
            preview={inspection.preview}
            described={isOtherShape ? undefined : inspection.described}
            isOpen={run.state !== 'done'}
          />
        )}
        {run.state === 'done' && (
          <Result
            result={run.result}
            isExample={allDropped(form, given).some(({ isExample }) => isExample)}
          />
        )}
        {run.state !== 'done' && !inspection?.preview && (
          <Welcome form={form} onExample={form.example && !(MAIN in values) ? runExample : undefined} />
        )}
      </div>
    </div>
  );
}
