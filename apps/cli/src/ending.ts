import { InputError } from '@floor/core';
import { EXIT } from './exit-code.js';
import { ThreadLostError } from './threads/lost.js';

/** How a command ended: its exit status, and what to say on stderr if it failed. */
export interface Ending {
  status: number;
  message?: string;
}

/** Only a bug shows its stack. */
export function endingOf(error: unknown): Ending {
  if (error instanceof InputError) return { status: EXIT.input, message: error.message };
  if (error instanceof ThreadLostError) return { status: EXIT.bug, message: error.message };
  const detail = error instanceof Error ? (error.stack ?? error.message) : String(error);
  return {
    status: EXIT.bug,
    message: `This is a bug in Floor, not a fault in your input. Please report it.\n${detail}`,
  };
}
