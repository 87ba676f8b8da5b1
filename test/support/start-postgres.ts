import { startPostgres } from '../../scripts/lib/postgres.ts';

export default async function setUp({ provide }) {
  const { POSTGRES_BIN, DISCORD_OPENAPI } = process.env;
  // No test cuts the power, and syncing each new database would be much of their time.
  const postgres =
    POSTGRES_BIN && (await startPostgres(POSTGRES_BIN, { 'postgresql.auto.conf': 'fsync = off' }));
  provide('postgresUrl', postgres?.url);
  return async () => {
    if (postgres) await postgres.remove();
    else console.log('Skipped the PostgreSQL tests: set POSTGRES_BIN to the folder with initdb to run them.');
    if (!DISCORD_OPENAPI)
      console.log("Payloads were not checked against Discord's spec: set DISCORD_OPENAPI to do so.");
  };
}
