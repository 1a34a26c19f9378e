import { unlessThrown, UNSPACED_SCRIPTS } from '@floor/core';
import { getDomain } from 'tldts';

// A URL ends at a space, a quote, full-width punctuation or a bracket that it did not open. In a script
// without spaces it also ends where the sentence resumes straight after a Latin letter or a digit.
const URL_CHARACTER = `(?!(?<=[a-z\\d])[${UNSPACED_SCRIPTS}])[^\\s<>"\`()[\\]\\u3001-\\u303f\\uff01-\\uff20“”]`;
export const URL_IN_TEXT = new RegExp(
  `(?:https?://|www(?<![a-z\\d]www)\\.)(?:${URL_CHARACTER}|\\([^\\s()]*\\))+`,
  'giu',
);

const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;

export const urlsInText = (text: string): string[] =>
  (text.match(URL_IN_TEXT) ?? []).map((url) => url.replace(/[.,;:!?'*_]{1,9}$/, ''));

/** A URL's host in lower-case ASCII, or undefined if the text is no web address. */
export function hostOf(url: string): string | undefined {
  const text = url.trim();
  const hasScheme = SCHEME.test(text);
  const host = unlessThrown(() => new URL(hasScheme ? text : `https://${text}`))?.hostname.replace(/\.$/, '');
  return host && (hasScheme || /\.[a-z]/.test(host)) ? host : undefined;
}

/** A host with no registrable domain, such as an IP address, stands for itself. */
export const domainOfHost = (host: string): string => getDomain(host, { allowPrivateDomains: true }) ?? host;

/**
 * The registrable domain of a URL by the Public Suffix List, or undefined if it is no URL. Nothing is fetched.
 *
 * @example registrableDomain('https://one.example.co.uk/a') // 'example.co.uk'
 */
export function registrableDomain(url: string): string | undefined {
  const host = hostOf(url);
  return host && domainOfHost(host);
}
