import { format2 } from './format-2.ts';
import { format3 } from './format-3.ts';
import type { Migration } from './migration.ts';

/** In order. Any change to the schemas after a release adds one. */
const MIGRATIONS: Migration[] = [format2, format3];

export const FORMAT_VERSION = Math.max(...MIGRATIONS.map(({ version }) => version));

export const migrationsAfter = (format: number): Migration[] =>
  MIGRATIONS.filter(({ version }) => version > format);
