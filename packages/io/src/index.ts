/** A file's name and bytes, from a disk, stdin or a drop on a page. */
export interface InputFile {
  name: string;
  bytes: Uint8Array;
}
