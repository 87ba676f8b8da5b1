import { OperatorError } from '../../errors.ts';
import type { Query } from '../database.ts';

// What a start needs of the server, asked without changing anything.

/** The shards' locks belong to a session, so each connection must keep one of its own. */
export async function checkOwnSessions(one: Query, other: Query): Promise<void> {
  const sessionOf = async (query: Query) => (await query('SELECT pg_backend_pid() AS pid'))[0]?.pid;
  const first = await sessionOf(one);
  // A pooler may hand out its sessions in any order, so one look could miss it.
  for (let look = 0; look < 3; look++) {
    if ((await sessionOf(other)) !== first && (await sessionOf(one)) === first) continue;
    throw new OperatorError(
      "DATABASE_URL leads to a pooler in transaction mode, such as PgBouncer, which would lose the locks that keep a second copy out: use the database's direct address, or the pooler's session mode.",
    );
  }
}

/** Ours is told from that of another user of keyv by the order of its keys. */
export async function hasTable(query: Query): Promise<boolean> {
  const [column] = await query(
    `SELECT attcollation::regcollation::text AS collation FROM pg_attribute
     WHERE attrelid = to_regclass('public.keyv') AND attname = 'key'`,
  );
  if (!column || column.collation === '"C"') return Boolean(column);
  throw new OperatorError(
    'Another program keeps a keyv table in this database: give guess-bot a database of its own.',
  );
}

/** `alters` is whether the start will make or drop the table or an index, which takes more than writing rows. */
export async function checkRights(query: Query, alters: boolean): Promise<void> {
  const [rights = {}] = await query(
    `SELECT quote_ident(current_user) AS role, quote_ident(current_database()) AS database,
       current_setting('transaction_read_only') = 'on' AS reads_only,
       has_schema_privilege('public', 'USAGE') AS uses, has_schema_privilege('public', 'CREATE') AS creates,
       pg_has_role(relowner, 'USAGE') AS owns,
       (SELECT bool_and(has_table_privilege(pg_class.oid, kind)) FROM unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) kind) AS writes
     FROM (SELECT) AS one LEFT JOIN pg_class ON relname = 'keyv' AND relnamespace = 'public'::regnamespace`,
  );
  const { role, database } = rights;
  const asAdministrator = `as an administrator of the database ${database}, run`;
  if (rights.reads_only) {
    throw new OperatorError(
      `The database ${database} is read-only, as a replica is: point DATABASE_URL at one that takes writes.`,
    );
  }
  if (!rights.uses || (alters && !rights.creates)) {
    throw new OperatorError(
      `The user ${role} may not make tables or indexes: ${asAdministrator} GRANT ALL ON SCHEMA public TO ${role};`,
    );
  }
  if (rights.writes === false || (alters && rights.owns === false)) {
    throw new OperatorError(
      `The table keyv belongs to another user: ${asAdministrator} ALTER TABLE keyv OWNER TO ${role};`,
    );
  }
}
