import { build } from 'tsup';

/** Two projects need the built program, and a run of both builds it once. */
export default async function buildOnce() {
  if (process.env.GUESS_BOT_IS_BUILT) return;
  process.env.GUESS_BOT_IS_BUILT = 'true';
  await build({ silent: true });
}
