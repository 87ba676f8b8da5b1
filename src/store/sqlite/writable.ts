import { existsSync } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { codeOf, Fault, messageOf } from '../../fault.ts';

export const unwritable = (path: string, error: unknown): Fault =>
  new Fault(
    `Cannot write the database ${path} (${codeOf(error) || messageOf(error)}): make its folder writable, with room to spare, or point DATABASE_URL at one that is.`,
  );

/** Whether a database file could be written here, without making anything. */
export async function checkWritable(path: string): Promise<void> {
  let folder = dirname(resolve(path));
  while (!existsSync(folder)) folder = dirname(folder);
  try {
    if (!(await stat(folder)).isDirectory()) throw new Error(`${folder} is not a folder`);
    await access(folder, constants.W_OK);
    if (existsSync(path)) await access(path, constants.W_OK);
  } catch (error) {
    throw unwritable(path, error);
  }
}
