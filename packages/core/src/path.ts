/** A file's name without its folders, by either system's separator. @internal */
export const baseName = (path: string): string => path.split(/[\\/]/).at(-1)!;
