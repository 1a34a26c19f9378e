import type { runLift } from '@floor/pipeline/lift';
import type { JSX } from 'preact';

export type LiftResult = Awaited<ReturnType<typeof runLift>>['result'];

const points = (share: number): string => (100 * share).toFixed(1);
const percent = (share: number): string => `${points(share)}%`;

const remarkOn = ({ lift, direction }: LiftResult['solvers'][number]): string =>
  direction === 'above'
    ? `${points(lift!.value)} points above the floor (95% interval ${points(lift!.low)} to ${points(lift!.high)})`
    : 'Not shown to be above the floor';

/** The lift example's scores, each cut at the floor. Its figures come from running that example. */
export function FloorPicture({ lift: { solvers } }: { lift: LiftResult }): JSX.Element {
  const floor = solvers[0]!.floor!;
  const bar = (name: string, score: number, remark: string): JSX.Element => (
    <li>
      <p>
        <span>{name}</span> <b>{percent(score)}</b>
      </p>
      <svg width="100%" height="30" aria-hidden="true">
        <rect class="track" width="100%" height="30" />
        <rect class="earned" width={percent(score)} height="30" />
        <rect class="free" width={percent(Math.min(score, floor.score))} height="30" />
        <rect fill="url(#hatch)" width={percent(Math.min(score, floor.score))} height="30" />
      </svg>
      <small>{remark}</small>
    </li>
  );
  return (
    <figure class="picture">
      <svg width="0" height="0" aria-hidden="true">
        <pattern id="hatch" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect class="hatch" width="2" height="7" />
        </pattern>
      </svg>
      <p class="key">
        <span class="key-free">Free</span> <span class="key-earned">Earned</span>
      </p>
      <ul>
        {solvers.map((solver) => bar(solver.name, solver.score!, remarkOn(solver)))}
        {bar(floor.name, floor.score, 'The floor: a solver that does no work')}
      </ul>
      <figcaption>
        Tasks passed in the <a href="lift.html#example">synthetic lift example</a>.
      </figcaption>
    </figure>
  );
}
