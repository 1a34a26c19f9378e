import type { Shape } from '@floor/certify';
import type { JSX } from 'preact';
import { SHAPE_NAMES } from '../forms/form.js';
import { Fault } from './field.js';
import { PLACES } from './places.js';

interface Props {
  shape: Shape | undefined;
  onChange: (shape: Shape | undefined) => void;
  fault?: string;
}

export function ShapeField({ shape, onChange, fault }: Props): JSX.Element {
  const id = PLACES.shape;
  return (
    <div class="field" data-control={id}>
      <label for={id}>Shape</label>
      <select
        id={id}
        value={shape ?? ''}
        aria-describedby={fault && `${id}-fault`}
        onChange={({ currentTarget }) => onChange((currentTarget.value || undefined) as Shape | undefined)}
      >
        <option value="">Automatic</option>
        {Object.entries(SHAPE_NAMES).map(([value, name]) => (
          <option value={value}>{name}</option>
        ))}
      </select>
      <Fault id={id} message={fault} />
    </div>
  );
}
