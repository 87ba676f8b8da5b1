import { promisify } from 'node:util';
import { Database } from 'sqlite3';
import { sqlitePathOf } from '../../src/store/open.ts';
import { runSql } from './postgres.ts';

type Rows = Record<string, unknown>[];

/** Runs statements on a connection of its own, as another program would, and gives the rows of the last. */
export async function sql(url: string, ...statements: string[]): Promise<Rows> {
  const path = sqlitePathOf(url);
  let rows: Rows = [];
  if (path === null) {
    for (const statement of statements) rows = await runSql(url, statement);
    return rows;
  }
  const connection = new Database(path);
  try {
    const all = promisify<string, Rows>(connection.all.bind(connection));
    for (const statement of statements) rows = await all(statement);
    return rows;
  } finally {
    await promisify(connection.close.bind(connection))();
  }
}
