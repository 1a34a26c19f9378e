import { valueAt } from '@floor/core';

export const CHANNELS_FILE = 'channels.json';
export const CHANNELS_FORMAT = 'floor-drift-channels/1';

/** Whether Floor wrote this summary of a release, in any version. */
export const isSummary = (json: unknown): boolean =>
  String(valueAt(json, 'format')).startsWith('floor-drift/');

/** A floor-drift/1 summary has the verdict of wording alone. The whole verdict, if there was more, lies in channels.json. */
export function migratedSummary(summary: object, channels: unknown): object {
  if (valueAt(summary, 'format') !== 'floor-drift/1') return summary;
  const whole = valueAt(summary, 'recorded') ?? (valueAt(channels, 'format') === CHANNELS_FORMAT && channels);
  return {
    ...summary,
    ...(whole as object),
    format: 'floor-drift/2',
  };
}
