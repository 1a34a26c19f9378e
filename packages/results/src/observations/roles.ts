import type { DateOrder, RoleKeys, Roles } from '@floor/core';

/** The columns of a table of observations. @internal */
export const OBSERVATION_ROLES = {
  id: {
    help: "the question's id (default: question_id)",
    names: ['question_id', 'intent_id'],
    need: 'required',
  },
  engine: { help: 'the system that answered, if there are several', names: ['engine', ['system', 'solver']] },
  wave: { help: "the wave's name", names: ['wave'], need: 'required', shared: true },
  draw: {
    help: "the draw's number, or none if each row is a new draw",
    names: ['draw'],
    need: 'unless none',
    shared: true,
  },
  text: { help: 'the answer', names: ['text'], need: 'required' },
  timestamp: { help: 'when the answer was given', names: ['timestamp', 'date'], shared: true },
  urls: { help: 'the cited URLs (default: urls, else those in the answer)', names: ['urls'] },
  run: { help: 'the run that made the observation', names: ['run'], shared: true },
  question: { help: "the question's text", names: ['question'], shared: true },
} as const satisfies Roles;

export type ObservationOptions = RoleKeys<typeof OBSERVATION_ROLES> & { dateOrder?: DateOrder };
