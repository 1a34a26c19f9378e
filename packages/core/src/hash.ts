import { sha256 as digest } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import canonicalize from 'canonicalize';

/** SHA-256 in hex, of bytes or of a text's UTF-8. */
export function sha256(content: Uint8Array | string): string {
  return bytesToHex(digest(typeof content === 'string' ? utf8ToBytes(content) : content));
}

/** SHA-256 of a value's canonical JSON (RFC 8785), so that key order and spacing do not matter. */
export function hashJson(value: unknown): string {
  return sha256(canonicalize(value) ?? 'null');
}
