import type { Shape } from '@floor/certify';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import {
  allDropped,
  asDropped,
  type Control,
  type Dropped,
  droppedIn,
  type Form,
  MAIN,
  type Value,
  type Values,
} from '../forms/form.js';
import type { Failure } from '../workers/answers.js';
import { fromDrag, fromSite, loadExample } from './dropped.js';
import { activeControls, activeValues, afterChange, afterDrop, replacesTheFile } from './edits.js';
import { Field } from './field.js';
import { placeOf, PLACES } from './places.js';
import { Preview } from './preview.js';
import { Result } from './result.js';
import { RunBar } from './run-bar.js';
import { ShapeField } from './shape-field.js';
import { sortDrop } from './sort-drop.js';
import { useInspection } from './use-inspection.js';
import { useRun } from './use-run.js';
import { Welcome } from './welcome.js';

interface Notice {
  place: string;
  message: string;
}

const PROGRESS_FILE = 'repair.json';
const A_CERTIFICATE_OF_THE_SITE = /^#status\/[\w.-]+\.json$/;

interface Props {
  form: Form;
  /** Counts the moves between pages; undefined while another is in view. */
  visit: number | undefined;
  /** What a next step brought along. */
  handed: Values | undefined;
  onStep: (step: { job: string; values: Values }) => void;
}

export function Workbench({ form, visit, handed, onStep }: Props): JSX.Element | null {
  const isShown = visit !== undefined;
  const [values, setValues] = useState<Values>({});
  const [chosenShape, setChosenShape] = useState<Shape>();
  const [refusal, setRefusal] = useState<Notice>();
  // The other reading of the last drop, where it had two.
  const [otherwise, setOtherwise] = useState<{ label: string; held: Dropped[] }>();
  const { run, start, stop } = useRun(form);
  // A repair's next round needs the edits of the last, which nobody should have to download and drop.
  const progress = useRef<Dropped[]>();
  const saved = run.state === 'done' && run.result.downloads.find(({ name }) => name === PROGRESS_FILE);
  if (saved) progress.current = [asDropped(PROGRESS_FILE, saved.blob)];
  const given = useMemo(() => activeValues(activeControls(form, chosenShape), values), [values, chosenShape]);
  const { inspection, isReading } = useInspection(form, given);
  const shape = chosenShape ?? inspection?.shape;
  const controls = activeControls(form, shape);
  const inGroup = (wanted: Control['group']): Control[] => controls.filter(({ group }) => group === wanted);
  const missing = inGroup('inputs').find(
    (own) => own.kind === 'file' && !own.isOptional && !(own.key in values),
  );
  // The user chose a shape, and the columns are still read as another.
  const isOtherShape = inspection?.shape !== undefined && inspection.shape !== shape;

  // A result never outlives the form that it came from.
  const edit = (next: (now: Values) => Values, nextShape?: Shape): void => {
    stop('idle');
    setRefusal(undefined);
    setOtherwise(undefined);
    setValues(next);
    setChosenShape(nextShape);
  };
  const change = (control: Control, valueOf: (now: Values) => Value | undefined): void => {
    // Or a reload would put the example in the place of the user's own work.
    history.replaceState(null, '', location.pathname);
    const startsOver = control.key === 'header' || replacesTheFile(values, control.key, valueOf(values));
    if (control.key === MAIN && startsOver) progress.current = undefined;
    const nextShape = startsOver ? undefined : control.shapes ? shape : chosenShape;
    edit(
      (now) => afterChange(form, now, control, valueOf(now), isOtherShape ? undefined : inspection),
      nextShape,
    );
  };
  const startWith = (next: Values): void => {
    progress.current = undefined;
    edit(() => next);
  };
  const place = async (aim: Control, dropped: Dropped[]): Promise<string | undefined> => {
    if (dropped.some(({ files }) => files.length === 0)) return 'That folder holds no file.';
    const places = aim.key === MAIN ? await sortDrop(form, values, dropped) : dropped.map(() => aim.key);
    const sentTo = (key: string): Dropped[] => dropped.filter((_, at) => places[at] === key);
    const parts = controls.flatMap((control) =>
      places.includes(control.key) ? { control, own: sentTo(control.key) } : [],
    );
    const crowded = parts.find(({ control, own }) => own.length > 1 && !control.multiple);
    if (crowded)
      return `“${crowded.control.label}” takes one file or folder, and ${crowded.own.length} were dropped.`;
    // With one system so far, a file of the same name is more likely the other than a correction.
    const systems = inspection?.names?.system?.filter((name) => !name.startsWith('floor:'));
    const keepsBoth = form.name === 'compare' && systems?.length === 1;
    for (const { control, own } of parts) change(control, (now) => afterDrop(control, now, own, keepsBoth));
    if (places.includes('apply') && !places.includes('progress') && progress.current)
      setValues((now) => ({ ...now, progress: progress.current }));
    const held = afterDrop(controls[0]!, values, sentTo(MAIN), !keepsBoth);
    if (held.length !== afterDrop(controls[0]!, values, sentTo(MAIN), keepsBoth).length)
      setOtherwise({ label: keepsBoth ? 'Replace the earlier file' : 'Keep the earlier file too', held });
    if (aim.key === MAIN && places.join() === 'train')
      setOtherwise({ label: 'Use it as the benchmark', held: dropped });
    return undefined;
  };
  const take = (control: Control, coming: Promise<Dropped[]>): void => {
    void coming
      .then((dropped) => place(control, dropped))
      .catch(() => 'It did not load. Try again.')
      .then((message) => message !== undefined && setRefusal({ place: control.key, message }));
  };
  const runExample = (): void => {
    const message = 'The example did not load. Check the connection.';
    const runWith = (example: Values): void => {
      startWith(example);
      start(example);
    };
    loadExample(form).then(runWith, () => setRefusal({ place: MAIN, message }));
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
  }, [visit]);
  useEffect(() => {
    if (!handed) return;
    const isSameWork = droppedIn(handed[MAIN])[0]?.path === droppedIn(values[MAIN])[0]?.path;
    // A step that leads back here waits for a sheet, and the result stays until that comes.
    if (isSameWork && run.state === 'done' && controls.some(({ key }) => key === 'apply'))
      setRefusal({ place: 'apply', message: 'Drop the edited sheet here, or anywhere on the page.' });
    else startWith(handed);
  }, [handed]);
  useLayoutEffect(() => {
    const onDrop = ({ dataTransfer }: DragEvent): void => take(controls[0]!, fromDrag(dataTransfer!));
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
  const isForEachFile = ({ kind }: Control): boolean =>
    kind === 'column' && (inspection?.tables ?? 1) > 1 && form.controls.some(({ key }) => key === 'poolRuns');
  const fields = (group: Control['group']): JSX.Element[] =>
    inGroup(group)
      .filter(({ key, shapes }) => !shapes || shape !== undefined || notice?.place === key || key in values)
      .map((control) => (
        <Field
          key={control.key}
          control={isForEachFile(control) ? { ...control, multiple: true } : control}
          value={values[control.key]}
          onChange={(value) => change(control, () => value)}
          onDrop={(coming) => take(control, coming)}
          inspection={isOtherShape ? { keys: inspection.keys } : inspection}
          fault={faultAt(control.key)}
        />
      ));
  const hasShapes = form.controls.some(({ shapes }) => shapes);
  const isExample = allDropped(form, given).some((each) => each.isExample);
  const chooseShape = (next?: Shape): void => edit((now) => now, next);
  const cancel = (): void => stop('cancelled');

  return (
    <div class="workbench">
      <form class="panel" onSubmit={submit} aria-label="Input and settings" aria-busy={isReading}>
        <div class="inputs">{fields('inputs')}</div>
        {Object.keys(values).length > 0 && (
          <p class="form-actions">
            {otherwise && (
              <button type="button" class="button" onClick={() => change(controls[0]!, () => otherwise.held)}>
                {otherwise.label}
              </button>
            )}
            <button type="button" class="button" onClick={() => startWith({})}>
              Clear all
            </button>
          </p>
        )}
        {inGroup('columns').length > 0 && (inspection ?? stopped) && MAIN in values && (
          <fieldset>
            <legend>Columns</legend>
            {hasShapes && <ShapeField shape={shape} onChange={chooseShape} fault={faultAt(PLACES.shape)} />}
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
        <RunBar label={`Run ${form.name}`} run={run} onCancel={cancel} fault={faultAt(PLACES.run)} />
      </form>
      <div class="output">
        {inspection?.preview && (
          <Preview
            preview={inspection.preview}
            described={isOtherShape ? undefined : inspection.described}
            isOpen={run.state !== 'done'}
          />
        )}
        {run.state === 'done' && <Result result={run.result} onStep={onStep} isExample={isExample} />}
        {run.state !== 'done' && !inspection?.preview && (
          <Welcome form={form} onExample={form.example && !(MAIN in values) ? runExample : undefined} />
        )}
      </div>
    </div>
  );
}
