// The part of saxen that is used here. It ships no types.
declare module 'saxen' {
  type Attributes = () => Record<string, string> | false;
  export class Parser {
    on(event: 'openTag', listener: (name: string, attributes: Attributes) => void): this;
    on(event: 'closeTag' | 'text' | 'cdata', listener: (nameOrText: string) => void): this;
    on(event: 'error', listener: (error: Error) => void): this;
    write(text: string): this;
    end(): void;
  }
}
