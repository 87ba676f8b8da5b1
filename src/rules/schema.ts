import * as z from 'zod/mini';

// Each stored record has a schema beside its rules, from which its type is inferred. These are their plain fields.
// A field that is added after a release needs `z._default`, so that the records without it still open.

/** An integer, because PostgreSQL's indexes refuse a fraction. */
export const int = z.int();
export const text = z.string();
export const flag = z.boolean();
export const maybeInt = z.nullable(int);
export const maybeText = z.nullable(text);

export const oneLine = (given: string): string => given.replace(/[\t-\r\u0085\u2028\u2029]+/g, ' ');

/** Text that a person wrote. It is one line, as a form's box is. PostgreSQL refuses NUL, and half an emoji. */
export const userText = z
  .string()
  .check(z.overwrite((given) => oneLine(given).toWellFormed().replaceAll('\0', '')));

export const personSchema = z.object({ user: text, name: userText });
export type Person = z.infer<typeof personSchema>;

/** The channel that something runs in. */
export const locationSchema = z.object({
  channel: text,
  /** Set for a thread. Rights are judged in its parent, which Discord no longer names once the thread is archived. */
  thread: z._default(z.nullable(z.object({ parent: text, isPrivate: flag })), null),
});
export type Location = z.infer<typeof locationSchema>;
