import { InputError } from '@floor/core';
import type { Failure } from './messages.js';

export function failureOf(error: unknown): Failure {
  if (error instanceof InputError) return { message: error.message, faults: error.faults };
  const detail = error instanceof Error ? `${error.name}: ${error.message}` : String(error);
  return {
    message: `Floor stopped, and not for a fault in your input. If the file is large, try the command line; otherwise please report it.\n${detail}`,
    faults: [],
  };
}
